"""What a part's name says that it is: where it lies, and whether it is usually worn."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto

from webgal_py.tools.art.name_words import USUAL, any_of, plain


class Kind(IntEnum):
    """From back to front."""

    BEHIND = auto()
    BODY = auto()
    UNDERWEAR = auto()
    CLOTHES = auto()
    OUTERWEAR = auto()
    UNKNOWN = auto()
    FACE = auto()
    CHEEKS = auto()
    SHADOW = auto()
    MOUTH = auto()
    EYES = auto()
    HAIR = auto()
    BROWS = auto()
    HEADDRESS = auto()
    ORNAMENT = auto()
    ACCESSORY = auto()
    ARMS = auto()
    EFFECT = auto()
    SAMPLE = auto()


OPTIONAL = {Kind.OUTERWEAR, Kind.CHEEKS, Kind.SHADOW, Kind.ACCESSORY, Kind.EFFECT, Kind.SAMPLE}

_BACK = any_of("back|behind|rear|backhair|hairback", "[後后]ろ?[髪髮发]|うしろ|背面")
# The first that fits counts: `eye_brow` is brows, `眼鏡` is glasses, and `体操服` is clothes.
_NAMES = {
    Kind.SAMPLE: any_of("preview|sample|thumbnail|reference", "見本|サンプル|预览|預覽|示例"),
    Kind.BEHIND: _BACK + "|" + any_of("tails?|wings?|cape", "しっぽ|尻尾|尾巴|翼|翅膀"),
    Kind.SHADOW: any_of("shadows?|shade|shading|kageri", "影|かげ|陰り"),
    Kind.EFFECT: any_of(
        "fx|effects?|emotes?|sweat|sweatdrop|tears?", "汗|[涙泪淚]|効果|效果|特效|漫符|記号|符号"
    ),
    Kind.HEADDRESS: any_of("head_?dress|(?:hair|head)_?band", "ヘッドドレス|カチューシャ|[发髮]箍"),
    Kind.ORNAMENT: any_of(
        "(?:hair_?)?(?:clips?|pins?)|ribbons?|horns?|ears?",
        "髪飾|[发髮头頭][饰飾]|リボン|耳",
    ),
    Kind.ACCESSORY: any_of(
        "accessor(?:y|ies)|acc|(?:sun)?glasses|hats?|cap|mask|props?|items?|extras?",
        "眼[鏡镜]|メガネ|めがね|帽|マスク|口罩|アクセ|小物|配[饰飾]|[饰飾]品|道具",
    ),
    Kind.BROWS: any_of("(?:eye)?brows?|mayu", "眉|まゆ"),
    Kind.ARMS: any_of("arms?|hands?|ude", "腕|手(?!前)|胳膊"),
    Kind.HAIR: any_of(
        "hair|bangs?|fringe|fronthair|ahoge", "[髪髮]|[头前]发|发型|[刘瀏]海|呆毛|アホ毛"
    ),
    Kind.EYES: any_of("eyes?", "[目眼瞳]"),
    Kind.MOUTH: any_of("mouths?|lips|kuchi", "[口嘴]|くち"),
    Kind.CHEEKS: any_of(
        "cheeks?|blush", "[頬頰颊]|ほっぺ|ほほ|チーク|顔色|赤面|照れ|[脸腮臉][红紅]|红晕"
    ),
    Kind.UNDERWEAR: any_of("underwear|socks?|stockings?", "下着|靴下|内衣|[袜襪]"),
    Kind.OUTERWEAR: any_of("coat|jacket|scarf|apron", "上着|コート|外套|围巾"),
    Kind.CLOTHES: any_of(
        "outfits?|clothes|clothing|costumes?|dress|uniform|shirt|skirt|pants|shoes", "[服衣裙靴鞋]"
    ),
    Kind.FACE: any_of("faces?|head|expressions?|emotions?|nose", "[顔脸臉頭头鼻]|表情"),
    Kind.BODY: any_of(
        "base|body|bodies|poses?|torso|skin", "[体體]|ベース|ポーズ|姿[势勢]|底[图圖]"
    ),
}
_AT_REST = {
    Kind.EYES: any_of("open|opened", "[開睁睜]|开(?!心)|あけ"),
    Kind.MOUTH: any_of("closed?|shut", "[閉闭]|とじ|^[むん]$"),
}
_NOTHING = any_of("none|off", "^(?:なし|無し?|无)$")
_MILD = any_of("smile|happy|front", "微笑|ほほえみ|正面")
_MOVING = any_of("closed?|shut|blink|half|wink|open", "[閉闭半開张]|とじ")


def kind_of(name: str) -> Kind:
    text = plain(name)
    return next((kind for kind, words in _NAMES.items() if re.search(words, text)), Kind.UNKNOWN)


def usual_variant(kind: Kind, variants: Sequence[str]) -> str | None:
    """The one for `default`. None leaves the group off."""
    patterns = [USUAL, _NOTHING] if kind in OPTIONAL else [USUAL, _AT_REST.get(kind, USUAL), _MILD]
    if kind in _AT_REST:  # `normal_shut` is not how she usually looks.
        at_rest = [v for v in variants if re.search(_AT_REST[kind], plain(v))]
        still = [v for v in variants if v in at_rest or not re.search(_MOVING, plain(v))]
        variants = still or variants
    for pattern in patterns:
        if found := [variant for variant in variants if re.search(pattern, plain(variant))]:
            return min(found, key=len)
    return None if kind in OPTIONAL else variants[0]
