"""The rules that Matrix actions, IC, complex forms and rigging share."""
