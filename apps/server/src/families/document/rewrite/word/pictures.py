"""Leaves only what Word shows of each picture. Pandoc and calibre copy the whole file, and ignore its crop."""

from picture_crops import Crop, cropped, share_of
from picture_metadata import without_metadata

from .markup import Element, every, remove, tag
from .package import Package, Part

VML_SIDES = ("cropleft", "croptop", "cropright", "cropbottom")


def take_crop(picture: Element) -> Crop:
    """Removes the picture's crop from the markup, and returns it."""
    if picture.tag == tag("v:imagedata"):
        return Crop(*(share_of(picture.attrib.pop(side, ""), 1) for side in VML_SIDES))
    remove(box := picture.getparent().find(tag("a:srcRect")))
    return Crop(*(share_of("" if box is None else box.get(side, "")) for side in "ltrb"))


def crop_pictures(part: Part) -> None:
    """Each crop gets a file of its own. The engines copy only the files that the text refers to."""
    made: dict[tuple[str, Crop], str] = {}
    for picture in every(part.root, "a:blip v:imagedata"):
        key = tag("r:embed" if picture.tag == tag("a:blip") else "r:id")
        source = part.target(part.relationship(picture.get(key, "")))
        if not source:
            continue
        use = source.name, take_crop(picture)
        if use not in made and (result := cropped(source.data, use[1])):
            name = f"media/cropped{len(part.package.files)}.{result[0].removeprefix('image/')}"
            part.package.add(f"{part.name.rpartition('/')[0]}/{name}", *result)
            made[use] = part.relate("image", name)
        if use in made:
            picture.set(key, made[use])
            # These refer to other versions of the whole picture.
            remove(*picture.findall(tag("a:extLst")))


def remove_picture_metadata(package: Package) -> None:
    package.files = {name: without_metadata(data) for name, data in package.files.items()}
