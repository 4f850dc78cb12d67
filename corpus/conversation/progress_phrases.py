"""How people say that advice turned out. Each phrase is sought in one lower-case clause, with "n't" spelt out."""

import re

from ..lazy_regex import regex


def _any_of(*patterns: str) -> re.Pattern[str]:
    return regex(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)")


def _words(most: int) -> str:
    return rf"(?:\S+ ){{0,{most}}}?"


_FAULT = r"(?:errors?|problems?|issues?|failures?|messages?|holds?|(?:hold )?reason|warnings?|crash|complaint|snag)"
_RUNS = (
    r"(?:work(?:s|ing)?|runs?|running|ran|start(?:s|ed|ing)|match(?:es|ed|ing)|complete[sd]|finish(?:es|ed)|"
    r"connects|submits|succeed(?:s|ed)|shows? up|showing up|joined|go(?:es)? through|went through|flowing)"
)
_FAILS = (
    r"(?:fail\w*|held|on hold|idle|stuck|crash\w*|dies|dying|died|hang\w*|broken|refus\w+|denied|missing|"
    r"complain\w*|errors?|abort\w*|evicted|killed|reject\w*|segfault\w*|times? out|timing out|sits|sitting|empty|"
    r"can't|cannot|unable|not|never|nothing|none)"
)
_WELL = r"(?:fine|ok|okay|well|great|perfectly|properly|correctly|normally|successfully|smoothly|happily|as expected)"

FAULT = _any_of(_FAULT)
FIXED = _any_of(
    r"(?:that|this|it|which|fix|suggestion|advice|change|\d\w*) (?:has |totally |finally )?worked(?! (?:when|out))",
    r"^(?:\w+,? )?(?:that|this) works|^(?:and )?(?:it |everything |all )?work(?:s|ed)(?=\W*$|,| like| a treat| for me)",
    r"(?<!\bi )(?<!we )(?<!you )did (?:it|the (?:trick|job))",
    r"(?:fixed|solved|resolved|cured|sorted|cleared|nailed|got rid of|(?:that|this) (?:fixes|solves)) "
    rf"(?:it|that|this|things|everything|(?:the|my|our) {_words(2)}{_FAULT})(?! and)",
    r"(?:is|was|are|it's|that's|been|now|all|problem|issue|got it) (?:now )?(?:solved|resolved|fixed|sorted)(?! as)",
    r"^\W*(?:solved|resolved|fixed|sorted|success)(?=\W*$|,| now| by| thanks)",
    r"(?:(?:that|this) (?:was|is)|that's) (?:indeed |exactly )?(?:it(?=\W*$|,)|the (?:fix|solution))",
    r"(?:that|this) was (?:indeed )?the (?:culprit|problem|issue|cause)",
    r"was (?:the (?:answer|solution|fix)|enough|all (?:i|we|it) needed|it(?=\W*$))|as (?:solved|resolved)",
    r"(?:that|this|it) helped|the (?:fix|solution) was|found (?:the|a) (?:fix|solution)|(?:figured|worked) it out",
    r"got (?:it|them|this|that|things|everything) (?:working|running|to work|to run)",
    rf"(?<!is )(?<!was ){_RUNS} (?:{_WELL} )?(?:now|again|this time)(?! and| from)|is (?:work|runn)ing (?:now|again)",
    rf"now (?:it's |they're |\S+ (?:\S+ )?)?(?:is |are )?{_RUNS}(?! (?:into|out|with(?! no)|for|version|\d|and))",
    rf"{_WELL} now|all (?:good|set)|back (?:to normal|up and|in business)",
    r"(?:seems|appears) to (?:be working|have (?:worked|fixed|solved|done))",
    rf"{_FAULT} (?:is |are |has |have )?(?:now )?(?:gone|went away|disappeared)|no more {_words(1)}{_FAULT}",
    r"no longer (?:\S+ )?(?:held|on hold|idle|stuck|fail\w*|crash\w*)|never ?mind|nvm|(?:can|please) close this",
)
GOES_WELL = _any_of(
    rf"(?:{_RUNS}|transfers?|came back) (?:{_WELL}|to completion|without)|worked|succeeded|appeared|came (?:back )?up",
    r"(?:jobs?|it|they|dags?|batch|workflow|everything|all) (?:\S+ ){0,2}(?:ran|completed|finished|went through)",
    r"everything (?:\S+ ){0,2}(?:runs|works|completes)|jobs are (?:running|flowing)|been (?:fine|working)",
    r"(?:all|everything)(?: is|'s| looks| seems) (?:good|fine|well|working)",
)
"""Reports of faults say this too, of some other part, so it counts only in a turn that also has RELIEF."""
RELIEF = _any_of(
    r"(?:thanks|thank you|thx|ty|cheers)(?! in advance| for any| for your time)|you were right|much appreciated",
    r"(?:after|once|since) (?:i|we|that|the (?:restart|reboot|reconfig|change))",
)
DENIAL = _any_of(r"not|never|nothing|neither|none|no(?!,)|nor|hardly|can't|cannot|thought|only")
"""Before a phrase of FIXED, in the same clause."""
ELSEWHERE = _any_of(
    r"on (?:my|our|the|another|other) (?:\S+ )?(?:laptop|desktop|pc|mac|workstation|login node|submit \w+|head node)",
    r"locally|(?:run|ran) (?:it )?manually|by hand|interactively|outside",
    r"from the (?:shell|command line)|as root",
    r"yesterday|last (?:week|month|year|time)|(?<!like )(?<!as )before",
    r"used to|until|previously|earlier|in the past|always",
    r"for (?:a (?:while|bit|few)|\w+ (?:minutes?|hours?|days?|weeks?|months|years))|at first|briefly",
    r"(?:other|test|small|smaller) (?:jobs?|users?|nodes?|machines?)|colleague|ping|ssh|telnet",
)
"""That something works somewhere else, or once did, is part of the report."""
SUPPOSING = _any_of(
    r"if|whether|hop(?:e|ing|efully)|will(?! not)|\w+'ll|would(?! not)|should|might|maybe|once it",
    r"(?:have|had) not (?:yet )?tried",
)

SAME_FAULT = _any_of(
    rf"(?<!not the )same (?:\S+ )?(?:{_FAULT}|thing|results?|behaviou?r|symptoms?|outcome|story|way)",
    r"(?:still|exactly|just|is|it's) the same(?! (?:on|for|in|as (?!before)))|same as before|^\W*same(?=\W*$)",
    r"(?:did|does|has) not (?:\S+ )?(?:seem to )?"
    r"(?:help(?:ed)?|fix(?:ed)?|solved?|resolved?|do (?:it|the trick|anything))",
    r"(?:that|this|it|which|suggestion|fix|advice) (?:\S+ )?"
    r"(?:did|does|has) not (?:seem to )?(?:work(?:ed)?|changed?)",
    r"^\W*(?:nope, |no, |sorry, )?(?:did|does) not work",
    r"not (?:\S+ )?(?:fixed|solved|resolved)|(?:that|this) was not it",
    r"no (?:luck|joy|dice|change|difference|effect|improvement|success)|to no avail|without (?:success|luck|effect)",
    r"not (?:make|made) (?:a|any) difference|(?:changed|did) nothing",
    r"nothing (?:has )?(?:changed|helped|helps|worked)",
    rf"(?:neither|none) {_words(3)}(?:worked|helped|helps|works)|(?:already tried|tried (?:that|this|it) already)",
    rf"{_FAULT} (?:persists?|remains?|continues|(?:is|are|came|comes) back|is unchanged|(?:is )?still there)",
    r"spoke too soon|it(?:'s| is| came) back(?! up| to normal| in)|made (?:it|things) worse",
)
STILL_FAILING = _any_of(
    rf"still {_words(3)}(?:{_FAILS}|no|get(?:s|ting)?|see(?:ing)?|says?|happen\w*|the case|state|{_FAULT})"
    r"(?! (?:sure|understand|know|clear|tried|had))",
    r"(?:held|hold|fail\w+|crash\w+|died|stuck|idle|happen\w+|killed|evicted) (?:again|anyway|regardless)",
    r"back (?:on|to|into) (?:hold|held|idle)|did not work|^(?:it's |it is )?not working|^(?:nope|sadly,? no)\W*$",
    rf"(?:keeps?|continues?|remains?|stays?|stayed) {_words(2)}{_FAILS}(?=.*(?:even|after|anyway))|^it keeps \w+ing",
)

ANOTHER_FAULT = _any_of(
    rf"(?<!no )(?<!any )(?:a different|another|a new|next|new|different|a second|one more) (?:\S+ )?{_FAULT}",
    rf"{_FAULT} (?:has |is )?(?:now )?(?:changed|different)",
    rf"(?:got|gets?|getting) {_words(3)}(?:further|farther|past)",
)
FAILS_NOW = _any_of(
    rf"(?:now|this time),? {_words(4)}(?:{_FAILS}|get(?:ting)?(?! it)|see(?:ing)? (?:this|an?)|gives?|says)"
    r"(?! (?:sure|understand))",
    rf"(?:{_FAILS}|get(?:ting)?) {_words(4)}(?:now|instead)(?<!for now)(?<!right now)|now this",
)
ANOTHER_QUESTION = _any_of(
    r"(?:another|one more|next|new|follow-?up|second|separate|unrelated|different|related|last) (?:\S+ )?question",
    r"one (?:more|other|last) thing|while (?:i have you|i'm (?:here|at it))|on (?:another|a different) (?:note|topic)",
    r"^(?:also|by the way|btw|separately|now|next)\b.*\?",
)
QUESTION = regex(r"\?\W*$|^(?:but |and |so )?(?:how (?:do|can|would)|is there a way|i(?: was|'m| am)? wonder)")
TROUBLE = _any_of(
    rf"^(?:but|however|although|except|unfortunately|then)\b.*\b{_FAILS}(?! (?:sure|understand|know|mind))",
    r"(?<!no longer )(?<!never )(?:fails|crashes|dies|hangs|exits with|segfaults|aborts|complains|times out)",
    r"(?:is|are|it's|gets?|goes|stays?|sits?) (?:just |all )?(?:held|on hold|idle|stuck|empty|missing|refused|killed)",
    r"(?<!\bi )(?<!we )(?:does not|won't|wo not|can't|cannot) (?!matter|thank|hurt|need|believe)\w+",
)
NOW = _any_of(r"now|but|however")
LOOKING_BACK = _any_of(
    r"for (?:the )?(?:archives?|record|reference|posterity)|for (?:future|anyone|others)|in case (?:any|some)\w+",
    rf"(?:{_FAULT}|cause|culprit) (?:\S+ ){{0,2}}was|turn(?:s|ed) out|(?:i|we) (?:had|was getting|were getting)",
)
PASTED_FAILURE = regex(
    r"\bERROR\b|Error(?::| from )|: error\b|Traceback|\bwas held\b|\berrno\b|\b[Ff]ailed to\b|No such file|"
    r"Permission denied|not found|Segmentation fault"
)
