"""WN-LMF 1.0 to 1.4. The reading is in indonet.lmf, beside the writer and the validator."""

from ..files import InputFile
from ..lmf.recognition import is_wn_lmf
from ..lmf.wn_lmf import reader
from ..records import Part
from .format import Format, Siblings


def _read(file: InputFile, siblings: Siblings) -> list[Part]:
    return reader.read(file)


FORMATS = (Format("wn-lmf", is_wn_lmf, _read),)
