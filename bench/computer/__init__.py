"""How well, how fast and in how much memory the computer plays Yesss!"""
