from string import Formatter

import pytest
from msgspec.structs import replace

from engine.events.bargains import OfferAnswered, RulerSpoke
from engine.scenarios import load_scenario
from engine.scenarios.phrases import ANY, SPEECH, usual_phrases
from engine.world.bargains import Answer, Bargain, GiftPledge, KeepOutPledge, TrucePledge, Verdict
from engine.world.scenario import Temperament
from engine.world.speech import Ground, GroundKind, Regard, Remark, RemarkKind
from engine.world.terms import Rating
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.voices.choosing import Listener
from kingdoms.voices.phrasebook import Manner, manner_of, phrasings
from kingdoms.voices.utterances import PRESENT, Approach, Mood, utterance_in
from tests.support.prose import slips_in
from tests.support.tabletop import MARCHES, marches

USUAL = usual_phrases(SPEECH)
TOPICS = [
    *(f"ground-{kind}" for kind in GroundKind),
    *("ground-too-far-from-you", "ground-our-land-barred", "ground-ambition-barred"),
    *(f"remark-{kind}" for kind in RemarkKind),
    *(f"{verdict}-in-team" for verdict in Verdict),
    *map(str, (PRESENT, *Verdict, *Approach, *Mood)),
]


def refusal(court, kind=GroundKind.TOO_LITTLE, **facts):
    bargain = Bargain(proposer="WEST", court=court, gives=(TrucePledge(4),))
    answer = Answer(to="WEST", verdict=Verdict.NO, ground=Ground(kind=kind, **facts))
    return OfferAnswered(bargain=bargain, answer=answer)


def facts_in(phrasing):
    return {name for _, name, _, _ in Formatter().parse(phrasing) if name}


def test_the_words_cover_every_ground_and_remark_and_nothing_else():
    assert sorted(USUAL) == sorted(TOPICS), "See engine/scenarios/usual-phrases/speech/."


@pytest.mark.parametrize("topic", TOPICS)
def test_every_manner_has_several_sound_phrasings_that_give_the_same_facts(topic):
    assert USUAL[topic].keys() <= {ANY, *Manner}
    for manner in Manner:
        words = phrasings(marches(), topic, manner)
        assert len(set(words)) >= 3, manner
        assert all(facts_in(each) == facts_in(words[0]) for each in words)
        for each in words:
            text = each.format(kingdom="the Vale", province="Oxlea (4)", character="Ana (WEST-2)")
            assert text[0].isupper(), text
            assert not slips_in(text)


def test_no_two_topics_or_manners_share_a_phrasing():
    every = [each for topic in USUAL.values() for words in topic.values() for each in words]
    assert len(every) == len(set(every))


def test_the_strongest_trait_sets_the_manner():
    assert manner_of(Temperament()) is Manner.PLAIN
    assert manner_of(Temperament(thrift=Rating.SUPERIOR, raiding=Rating.EXCELLENT)) == "miserly"
    realms = load_scenario(MARCHES.parents[2] / "scenarios" / "hyboria").realms
    assert {manner_of(realm.temperament) for realm in realms.values()} == set(Manner)
    assert manner_of(realms["PICT"].temperament) is Manner.WILD
    assert manner_of(realms["BRYT"].temperament) is Manner.WARLIKE


@pytest.mark.parametrize("others", range(4))
def test_no_court_repeats_itself_and_no_two_speak_alike_in_one_report(others):
    """However many others say the same thing meanwhile."""
    listener, last = Listener("WEST"), {}
    for turn in range(12):
        courts = ["EAST", "HILL", "SOUT", "VALE"][: 1 + others * (turn % 3 > 0)]
        heard = listener.hear(marches(), map(refusal, courts))
        said = [phrasing for speech in heard.values() for phrasing in speech]
        assert len(set(said)) == len(said) or len(courts) > 3
        for court in courts:
            assert set(heard[refusal(court)]).isdisjoint(last.get(court, ()))
            last[court] = heard[refusal(court)]


def test_a_refusal_names_the_facts_of_its_ground():
    writer = ProseWriter(marches(), "WEST", plain=True)
    told = writer.tell(refusal("EAST", GroundKind.OUR_LAND, province=5))
    assert told.startswith("The court of Eastmark refuses our offer (a truce for four turns). “")
    assert "Thornfield (5)" in told
    assert "the Vale" in writer.tell(refusal("EAST", GroundKind.TOO_FAR, kingdom="VALE"))
    assert "Westmark" not in writer.tell(refusal("EAST", GroundKind.TOO_FAR, kingdom="WEST"))


def test_a_ruler_does_not_say_that_we_hold_a_province_that_we_only_bid_it_keep_out_of():
    event = refusal("HILL", GroundKind.AMBITION, province=7)
    asked = replace(event, bargain=replace(event.bargain, asks=(KeepOutPledge(7, 4),)))
    assert utterance_in(event).topics[-1] == "ground-ambition"
    assert utterance_in(asked).topics[-1] == "ground-ambition-barred"


@pytest.mark.parametrize(
    ("regard", "mood"),
    [(Regard.HOSTILE, "anger"), (Regard.COLD, "reserve"), (Regard.WARM, "welcome")],
)
def test_a_greeting_takes_its_tone_from_the_regard(regard, mood):
    remark = Remark(to="WEST", kind=RemarkKind.GREETING, province=5, regard=regard)
    assert utterance_in(RulerSpoke(kingdom="HILL", remark=remark)).topics[-1] == mood


def test_a_present_is_taken_as_one_and_a_demand_is_not_called_an_offer():
    gift, writer = (GiftPledge(Rating.GOOD),), ProseWriter(marches(), "WEST", plain=True)
    yes = Answer(to="WEST", verdict=Verdict.YES, regard=Regard.WARM)
    present = OfferAnswered(bargain=Bargain(proposer="WEST", court="HILL", gives=gift), answer=yes)
    demand = OfferAnswered(bargain=Bargain(proposer="WEST", court="HILL", asks=gift), answer=yes)

    assert utterance_in(present).topics == (PRESENT,)
    assert utterance_in(demand).topics == ("yes",)
    assert "accepts our request (they send a GOOD gift" in writer.tell(demand)
