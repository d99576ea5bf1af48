"""The screens of Yesss!: the competition, the sprint, and the parts that they share."""
