"""One call of the Bot API: read it, let any fault strike, carry it out, and log it."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl

import msgspec

from tgbot.playground.telegram import errors, schema, webhook, wire
from tgbot.playground.telegram.connection import Reply
from tgbot.playground.telegram.errors import Refusal, RefusedError
from tgbot.playground.telegram.faults import Intercepted, Lost
from tgbot.playground.telegram.log import Answered, Call
from tgbot.playground.telegram.messaging import Messaging, Uploads
from tgbot.playground.telegram.updates import Updates
from tgbot.playground.telegram.webhook import Webhook
from tgbot.playground.telegram.world import World

ANSWERABLE_MS = 15_000
MAX_TOAST = 200
MAX_DOWNLOAD_BYTES = 20 * 2**20
SET_WEBHOOK_GAP_MS = 1_000


def read_fields(content_type: str, body: bytes) -> dict[str, object]:
    """The fields of a JSON or form-encoded body. Raises ValueError if it is neither."""
    if content_type.startswith("application/json"):
        try:
            return msgspec.json.decode(body or b"{}", type=dict[str, object])
        except msgspec.DecodeError as error:
            raise ValueError(str(error)) from None
    return dict(parse_qsl(body.decode(), keep_blank_values=True))


class BotApi:
    def __init__(self, world: World, updates: Updates, messaging: Messaging) -> None:
        self.webhook: Webhook | None = None
        self._world = world
        self._updates = updates
        self._messaging = messaging
        self._next_set_webhook_ms = 0

    async def call(
        self,
        method: str,
        fields: Mapping[str, object],
        uploads: Uploads,
        *,
        in_webhook_reply: bool = False,
    ) -> object:
        """The call's result, or its `Refusal`, or the `Fault` that strikes it."""
        call = Call(await self._world.read_clock(), method, in_webhook_reply)
        self._world.record(call)
        try:
            if method.lower() not in schema.METHODS:
                raise RefusedError(errors.UNKNOWN_METHOD)
            call.request = schema.decode(schema.METHODS[method.lower()], fields)
            fault = self._world.faults.striking(call)
            call.injected = fault is not None and not isinstance(fault, Lost)
            if isinstance(fault, Refusal):
                raise RefusedError(fault)
            if isinstance(fault, Intercepted):
                return fault
            result = await self._carry_out(call.request, uploads)
        except RefusedError as refused:
            call.error = refused.refusal
            if isinstance(call.request, schema.AnswerCallbackQuery) and (
                press := self._world.open_presses.get(call.request.callback_query_id)
            ):
                press.settled.set()
            return refused.refusal
        if isinstance(fault, Lost):
            call.injected = True
            return fault
        return result

    def remove_webhook(self) -> None:
        if self.webhook:
            self.webhook.close()
        self.webhook = self._updates.forward = None

    async def _carry_out(self, request: schema.Method, uploads: Uploads) -> object:
        messaging = self._messaging
        match request:
            case schema.AnswerCallbackQuery():
                self._answer(request)
            case schema.Edit():
                return messaging.edit(request, uploads)
            case schema.SendMessage():
                return messaging.send_text(request)
            case schema.SendPhoto(photo=file, caption=caption):
                return messaging.send_file(request, "photo", file, caption, uploads)
            case schema.SendVoice(voice=file, caption=caption):
                return messaging.send_file(request, "voice", file, caption, uploads)
            case schema.SendDocument(document=file, caption=caption):
                return messaging.send_file(request, "document", file, caption, uploads)
            case schema.DeleteMessage():
                messaging.delete(request)
            case schema.GetChatAdministrators():
                return messaging.administrators(request)
            case schema.GetChatMember():
                return messaging.member(request)
            case schema.LeaveChat():
                await messaging.leave(request)
            case schema.GetFile():
                stored = messaging.file(request.file_id)
                if len(stored.content) > MAX_DOWNLOAD_BYTES:
                    raise RefusedError(errors.FILE_TOO_BIG)
                return wire.file(stored) | {"file_path": self._world.file_store.path_of(stored)}
            case schema.GetMe():
                abilities = {"can_join_groups": True, "can_read_all_group_messages": False}
                return wire.user(self._world.bot) | abilities
            case schema.ProfileMethod():
                return self._world.profile.carry_out(request, uploads)
            case schema.GetUserProfilePhotos():
                return self._profile_photos(request.user_id)
            case schema.SetWebhook(url="") | schema.DeleteWebhook():
                self.remove_webhook()
                self._drop_pending_if(request.drop_pending_updates)
            case schema.SetWebhook():
                self._set_webhook(request)
            case schema.GetWebhookInfo():
                return self._webhook_info()
            case schema.GetUpdates():
                if request.allowed_updates is not None and not self.webhook:
                    self._updates.allowed = request.allowed_updates
                return await self._updates.poll(request.offset, request.limit, request.timeout)
        return True

    def _answer(self, answer: schema.AnswerCallbackQuery) -> None:
        world = self._world
        press = world.open_presses.get(answer.callback_query_id)
        if press is None or world.now_ms - press.pressed_ms > ANSWERABLE_MS:
            raise RefusedError(errors.QUERY_TOO_OLD)
        if len(answer.text) > MAX_TOAST:
            raise RefusedError(errors.MESSAGE_TOO_LONG)
        start_link = rf"(https://)?t\.me/{world.bot.username}\?start=[A-Za-z0-9_-]{{1,64}}"
        if answer.url and not re.fullmatch(start_link, answer.url):
            raise RefusedError(errors.URL_INVALID)
        del world.open_presses[press.id]
        press.answered = True
        press.toast, press.show_alert = answer.text, answer.show_alert
        # Telegram takes an answer with both, but every app then shows the text and drops the link.
        press.url = None if answer.text else answer.url
        press.settled.set()
        world.record(Answered(world.now_ms, press))

    def _profile_photos(self, user_id: int) -> wire.Json:
        """In this Telegram, only the bot can have profile photos."""
        world = self._world
        if user_id not in world.users:
            raise RefusedError(errors.USER_NOT_FOUND)
        pictures = world.profile.pictures if user_id == world.bot.id else []
        sizes = [wire.attachment(world.store("photo", each, size=(640, 640))) for each in pictures]
        return {"total_count": len(sizes), "photos": sizes}

    def _set_webhook(self, settings: schema.SetWebhook) -> None:
        if self._world.now_ms < self._next_set_webhook_ms:
            raise RefusedError(errors.flood(1))
        webhook.check(settings)
        self._next_set_webhook_ms = self._world.now_ms + SET_WEBHOOK_GAP_MS
        if settings.allowed_updates is not None:
            self._updates.allowed = settings.allowed_updates
        self._drop_pending_if(settings.drop_pending_updates)
        if self.webhook and self.webhook.settings == settings:
            return
        self.remove_webhook()
        self._updates.end_poll(errors.POLL_CUT_BY_WEBHOOK)
        self.webhook = Webhook(settings, self._world, self._updates, self._call_from_reply)
        self._updates.forward = self.webhook.take
        for update in self._updates.pending.values():
            self.webhook.take(update)

    def _drop_pending_if(self, wanted: bool) -> None:
        for update in list(self._updates.pending.values()) if wanted else ():
            self._updates.drop(update)

    def _webhook_info(self) -> wire.Json:
        hook = self.webhook
        error = hook.last_error if hook else None
        return wire.present(
            url=hook.settings.url if hook else "",
            has_custom_certificate=False,
            pending_update_count=len(self._updates.pending),
            max_connections=hook.max_connections if hook else None,
            allowed_updates=self._updates.allowed or None,
            last_error_date=error[0] // 1000 if error else None,
            last_error_message=error[1] if error else None,
        )

    async def _call_from_reply(self, reply: Reply) -> None:
        """A webhook's reply may hold one call, whose result nobody hears."""
        try:
            fields = read_fields(reply.content_type, reply.body)
        except ValueError:
            return
        method = str(fields.pop("method", ""))
        if method and not method.lower().startswith(("get", "setwebhook", "deletewebhook")):
            await self.call(method, fields, {}, in_webhook_reply=True)
