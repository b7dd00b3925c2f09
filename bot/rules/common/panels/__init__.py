"""Private panels: menus and buttons that build a request, with the choices so far in each control's id."""
