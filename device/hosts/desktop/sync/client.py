"""Calls another computer's `palmtop serve --sync`."""

import asyncio
import os
from contextlib import suppress

import aiohttp

from ....core.errors import PalmtopError
from ....sync.call import GREETING_SECONDS, SILENCE_SECONDS, Call, explain
from ....sync.channel import GREETING_BYTES, LONGEST_FRAME, TARGET, CloseCode, GarbledError
from ....sync.conversation import Conversation
from ....sync.replica import Replica
from .pairing import KeyBox


def converse(page: str, key: bytes, replica: Replica) -> Conversation:
    """Returns once the other computer has stored its share. Merge what was `received`."""
    call = Call(replica, KeyBox(key), os.urandom(GREETING_BYTES))
    code: int | None = None
    try:
        with suppress(aiohttp.ClientError, OSError, ValueError):
            code = asyncio.run(_talk(page + TARGET, call))
    except GarbledError:
        code = CloseCode.GARBLED
    if not call.conversation.is_over:
        raise PalmtopError(f"The sync with {page} did not finish. {explain(code)}")
    return call.conversation


async def _talk(url: str, call: Call) -> int | None:
    async with aiohttp.ClientSession() as session, asyncio.timeout(GREETING_SECONDS) as limit:
        try:
            socket = await session.ws_connect(url, max_msg_size=LONGEST_FRAME + 1)
        except aiohttp.ClientConnectorCertificateError as error:
            cause = f"The certificate of {error.host} is not trusted: {error.certificate_error}"
            raise PalmtopError(f"{cause}. Renew it, or check the address.") from None
        except aiohttp.WSServerHandshakeError as error:
            cause = f"{error.request_info.url.host} answers, but not as Palmtop does"
            remedy = "Check the link, and that a proxy passes WebSockets on."
            raise PalmtopError(f"{cause} (HTTP {error.status}). {remedy}") from None
        async with socket:
            while not call.conversation.is_over:
                if (message := await socket.receive()).type is not aiohttp.WSMsgType.BINARY:
                    return socket.close_code
                limit.reschedule(None)
                for frame in call.answer(message.data):
                    limit.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                    with suppress(ConnectionError):  # The next message tells why it hung up.
                        await socket.send_bytes(frame)
                limit.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
    return None
