from ..text.keys import recent_key as key_of
from ..text.memo import Memo

__all__ = ["Memo", "key_of"]
