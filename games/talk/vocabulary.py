"""The words of turns and of small talk, in lower case and without accents."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


COLOURS = _set(
    "red orange yellow green blue indigo violet purple rouge jaune vert verte bleu bleue violette "
    "rood rode oranje geel gele groen groene blauw blauwe paars paarse"
)
SUITS = _set(
    "club clubs diamond diamonds heart hearts spade spades trump trumps notrump notrumps nt "
    "trefle trefles carreau carreaux coeur coeurs pique piques atout sansatout sans sa "
    "klaveren ruiten harten schoppen"
)
SIGNS = frozenset("❤🧡💛💚🩵💙💜♥🔴🟥🟠🟧🟡🟨🟢🟩🔵🟦🟣🟪♣♦♠♧♢♡♤🔶🔷🍀")
NUMBERS = _set(
    "one two three four five six seven un deux trois quatre cinq sept "
    "een twee drie vier vijf zes zeven"
)
ALSO_ARTICLES = _set("one un een")
OPENING_VERBS = _set("play discard word bid mot woord joue jouer defausse speel")
LONE_VERBS = _set("pass passe passer passen skip double contre doublet end resign")
COMMANDS = _set("hand help hint games nudge pause resume cancel table rules undo")
FILLERS = _set("i je ik and then the et puis le en dan de of turn")
DIRECTIONS = _set(
    "across horizontal horizontale horizontalement horizontaal "
    "vertical verticale verticalement verticaal omlaag"
)
PLAIN_DIRECTIONS = _set("down right bas droite")
# A turn described, where it could have been named.
OF_A_TURN = _set(
    "rule highest lowest palette canvas discard centre center middle square row column star "
    "regle defausse milieu case ligne colonne regel hoogste laagste midden vak rij kolom"
)

# Each is a whole remark by itself.
CHEERS = _set(
    "gg ggwp wp gl hf glhf gj ty thx brb np ok okay oh ah aw ugh hm hmm lol wow omg yes yeah yep "
    "yay no nope hi hey hello bye nice ouch oops oof phew argh damn thanks sorry cool great good "
    "congrats congratulations cheers ha haha hahaha hehe rematch again ready sure really what why "
    "brilliant amazing wonderful lucky unlucky close please welcome goodnight morning "
    "mdr oui non bravo merci salut coucou bonjour bonsoir aie oups ouf zut mince super joli "
    "pardon desole desolee dommage revanche felicitations "
    "ja nee hoi hallo doei dag au oei oeps mooi goed top jammer bedankt dankjewel gefeliciteerd"
)
EVERYDAY = CHEERS | _set(
    "a i im ive ill you youre your yours me my mine we us it its is are was were be been am do "
    "did dont cant not the that thats this there here and or but so to too of in on at for from "
    "with by up have had has got get go going give take see saw can will shall should would "
    "how when who very well bad luck game games match move moves played playing one more once "
    "another next last first time now later soon today tonight tomorrow back night day thank "
    "friend fun all just still much like love know think win won lose lost mad work hurry dear "
    "je jai tu te toi moi vous nous il ca ce cest le la les un une de du des et ou mais pas ne "
    "est es en au bien joue jouee bon bonne beau belle chance partie coup mal va tres trop "
    "encore demain soir nuit plus tard vers sans sa quel quelle "
    "ik jij we het een dat wat niet wel nog zo van tot straks morgen vanavond goede gespeeld "
    "spel zet potje dank succes veel geluk pech leuk heel"
)
