"""Turn a picture file into pixels, with Pillow. In the lab, the browser does this."""

import io
import warnings

from mazepup.basics.errors import MapError, MissingExtraError
from mazepup.basics.messages import phrase
from mazepup.worlds.maps.layout import MOST_PIXELS
from mazepup.worlds.maps.pictures.pixels import TOO_BIG, Pixels


def decode(data: bytes) -> Pixels:
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise MissingExtraError(
            phrase(
                "Reading a picture needs Pillow, which is not installed here. Open the picture in the lab "
                "instead, or type: pip install pillow"
            )
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(data), formats=["PNG", "GIF", "BMP", "JPEG", "WEBP"])
            if picture.width * picture.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(picture, in_place=True)  # A browser turns it the right way up too.
        if picture.mode.startswith("I"):  # 16 bits a pixel, which Pillow would clip and not scale.
            picture = picture.point(lambda value: value / 256).convert("L")
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise MapError(phrase(TOO_BIG, most=MOST_PIXELS)) from None
    except (OSError, SyntaxError, ValueError):
        raise MapError(phrase("The picture is damaged, so it cannot be read.")) from None
    return Pixels.from_bytes(picture.width, picture.height, picture.tobytes())
