"""5E stat blocks of our own invention, one in each wording."""

OLDER = """\
### Bog Strider

*Large monstrosity, unaligned*

**Armor Class** 14 (natural armor)

**Hit Points** 45 (6d10 + 12)

**Speed** 30 ft., swim 40 ft.

<table>
<tr><th>STR</th><th>DEX</th><th>CON</th><th>INT</th><th>WIS</th><th>CHA</th></tr>
<tr><td>16 (+3)</td><td>12 (+1)</td><td>14 (+2)</td>\
<td>3 (−4)</td><td>13 (+1)</td><td>6 (−2)</td></tr>
</table>

**Saving Throws** Con +4

**Damage Resistances** cold; piercing and slashing from nonmagical attacks

**Condition Immunities** [prone](#prone)

**Challenge** 2 (450 XP)

***Knitting Hide.*** The strider regains 4 hit points at the start of its turn. If the strider \
takes fire damage, this trait doesn't function at the start of the strider's next turn.

#### Actions

***Multiattack.*** The strider makes three attacks: one with its beak and two with its talons.

***Beak.*** *Melee Weapon Attack:* +5 to hit, reach 10 ft., one target. *Hit:* 8 (1d10 + 3) \
piercing damage, and the target must succeed on a DC 12 Constitution saving throw or be poisoned \
for 1 minute. The target can repeat the saving throw at the end of each of its turns, ending the \
effect on itself on a success.

***Talon.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 6 (1d6 + 3) \
slashing damage.

***Silt Spray (Recharge 5–6).*** The strider sprays silt in a 15-foot cone. Each creature in that \
area must make a DC 12 Dexterity saving throw, taking 10 (3d6) acid damage on a failed save, or \
half as much damage on a successful one.

#### Reactions

***Wing Guard.*** The strider adds 3 to its AC against one melee attack that would hit it.
"""

NEWER = """\
## Lamp Warden

_Medium Construct, Lawful Neutral_

**AC** 16 **Initiative** +4 (14) <br>
**HP** 60 (8d8 + 24) <br>
**Speed** 25 ft. <br>

<table>
<tr><th></th><th></th><th>MOD</th><th>SAVE</th></tr>
<tr><td>STR</td><td>17</td><td>+3</td><td>+3</td><td>DEX</td><td>9</td><td>−1</td><td>+2</td></tr>
<tr><td>CON</td><td>16</td><td>+3</td><td>+3</td><td>INT</td><td>7</td><td>−2</td><td>−2</td></tr>
<tr><td>WIS</td><td>10</td><td>+0</td><td>+0</td><td>CHA</td><td>5</td><td>−3</td><td>−3</td></tr>
</table>

**Immunities** Fire, Poison; Charmed, Poisoned<br>
**CR** 5 (XP 1,800; PB +3)

### Traits

**_Last Flare._** The warden explodes when it dies. _Dexterity Saving Throw:_ DC 13, each creature \
in a 10-foot Emanation originating from the warden. _Failure:_ 7 (2d6) Fire damage plus 2 (1d4) \
Radiant damage. _Success:_ Half damage.

**_Legendary Resistance (2/Day, or 3/Day in Lair)._** It may shrug off a save that it has failed.

### Actions

**_Multiattack._** The warden makes two Hook attacks. It can replace one attack with a use of Glare.

**_Hook._** _Melee Attack Roll:_ +6, reach 10 ft. _Hit:_ 7 (1d8 + 3) Piercing damage, plus 2 \
(1d4) Fire damage if the attack roll had Advantage. If the target is a Medium or smaller \
creature, it has the Grappled condition (escape DC 13), and it has the Restrained condition \
until the grapple ends.

**_Glare (2/Day)._** _Constitution Saving Throw:_ DC 14, one creature within 30 feet. _Failure:_ 9 \
(2d8) Radiant damage, and the target has the Blinded condition until the start of the warden's \
next turn. <br>
&emsp;_Success:_ Half damage only.

### Legendary Actions

_Legendary Action Uses: 2. It takes them between the turns of others._

**_Snag._** The warden makes one Hook attack. The warden can't take this action again until the \
start of its next turn.
"""
