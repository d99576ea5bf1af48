"""Hosting: typed commands come in, and typed outcomes go out. It has no wording and no Telegram."""
