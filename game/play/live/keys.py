"""The invitation's secret, and the keys that follow from it.

The secret names the topics, and signs the exchange of public keys. All else is signed with the key that the two seats
then agree by Diffie-Hellman, which a third person with the invitation cannot work out. The secret is a hash of the
host's public key and a salt, so that nobody else can pass for the host.
"""

import hmac
import re
import secrets

from game.i18n import _
from game.pdn.links import SECRET_BITS
from game.play.match import Place

# Group 14 of RFC 3526.
PRIME = int(
    "FFFFFFFFFFFFFFFFC90FDAA22168C234C4C6628B80DC1CD129024E088A67CC74020BBEA63B139B22514A08798E3404DDEF9519B3"
    "CD3A431B302B0A6DF25F14374FE1356D6D51C245E485B576625E7EC6F44C42E9A637ED6B0BFF5CB6F406B7EDEE386BFB5A899FA5"
    "AE9F24117C4B1FE649286651ECE45B3DC2007CB8A163BF0598DA48361C55D39A69163FA8FD24CF5F83655D23DCA3AD961C62F356"
    "208552BB9ED529077096966D670C354E4ABC9804F1746C08CA18217C32905E462E36CE3BE39E772C180E86039B2783A2EC07A28F"
    "B5C55DF06F4C52C9DE2BCBF6955817183995497CEA956AE515D2261898FA051015728E5A8AACAA68FFFFFFFFFFFFFFFF",
    16,
)
DIGITS = 32  # of a signature or a salt

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_ALIKE = str.maketrans("OIL", "011")
_CODE_LENGTH = SECRET_BITS // 5


def sign(key: object, text: str) -> str:
    return hmac.new(str(key).encode(), text.encode(errors="replace"), "sha256").hexdigest()[:DIGITS]


def public_key(private_key: str) -> str:
    return f"{pow(2, int(private_key, 16), PRIME):x}"


def is_public_key(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{1,512}", text)) and 1 < int(text, 16) < PRIME - 1


def shared_key(private_key: str, friend_key: str) -> str:
    return f"{pow(int(friend_key, 16), int(private_key, 16), PRIME):x}"


def secret_of(host_key: str, salt: str) -> int:
    return int(sign(salt, host_key), 16) % (1 << SECRET_BITS)


def veiled(salt: str, secret: int) -> str:
    """Or unveiled. With the salt and the public key, a stranger would have the secret."""
    return f"{int(salt, 16) ^ int(sign(secret, 'salt'), 16):0{DIGITS}x}"


def hosts_place(relay: str) -> Place:
    private_key, salt = secrets.token_hex(32), secrets.token_hex(DIGITS // 2)
    return Place(secret_of(public_key(private_key), salt), relay, private_key, salt)


def guests_place(secret: int, relay: str, device_key: str) -> Place:
    """The same every time, so that a guest who reloads while joining is still the one who has the seat."""
    return Place(secret, relay, sign(device_key, f"{secret} high") + sign(device_key, f"{secret} low"))


def match_id(secret: int) -> str:
    return sign(secret, "match")[:12]


def short_code(secret: int) -> str:
    """Three groups of four. The last letter finds any one that is mistyped."""
    digits = [secret >> 5 * place & 31 for place in range(_CODE_LENGTH)]
    check = sum((2 * place + 1) * digit for place, digit in enumerate(digits, 1)) % 32
    letters = "".join(_LETTERS[digit] for digit in (*digits, check))
    return "-".join(letters[start : start + 4] for start in (0, 4, 8))


def read_short_code(typed: str) -> int:
    """In any case, and with any spacing. Raises `ValueError`, with words for the player."""
    letters = re.sub(r"[\W_]", "", typed.upper()).translate(_ALIKE)
    if len(letters) != _CODE_LENGTH + 1:
        raise ValueError(_("A code has twelve letters and digits."))
    secret = sum(max(0, _LETTERS.find(letter)) << 5 * place for place, letter in enumerate(letters[:-1]))
    if short_code(secret).replace("-", "") != letters:
        raise ValueError(_("That code has a mistake in it. Check each letter."))
    return secret
