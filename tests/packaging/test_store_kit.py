import io
from collections import Counter

from PIL import Image

from packing.store_kit import store_kit


def test_the_kit_has_a_cover_six_different_screens_at_each_size_and_the_text():
    kit = store_kit()
    pictures = [data for name, data in kit.items() if name.endswith(".png")]
    sizes = Counter(Image.open(io.BytesIO(data)).size for data in set(pictures))
    assert sizes == {(630, 500): 1, (1080, 1920): 6, (1920, 1080): 6}
    assert kit["page.txt"].startswith(b"Crownhead")
