export const FIFTH = { "CLAUDE.md": "---\nsystem: 5e\n---\nA road through the fens.\n" };

export const statBlock = (name, hp) => `
## ${name}
*Large plant, unaligned*
- **Armor Class** 14
- **Hit Points** ${hp}
- **Speed** 20 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|17 (+3)|8 (-1)|14 (+2)|5 (-3)|10 (+0)|3 (-4)|

- **Challenge** 2 (450 XP)

### Actions
***Root.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 10 (2d6 + 3) bludgeoning damage.
`;
