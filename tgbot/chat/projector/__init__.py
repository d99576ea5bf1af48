"""Draws a chat when the courier is ready for it.

A commit draws nothing. It marks the chats that it touches, and files notices for them. When the
courier has leased a chat and paid for a call, the projector draws that chat from the match as it is
by then, compares the result with what the chat was last given, and makes a plan of the calls that
are missing. The courier makes the first, and the chat is drawn afresh before the next.
"""
