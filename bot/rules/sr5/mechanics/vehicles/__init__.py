"""The rules that driving, rigging, gunnery and chases share."""
