// A row is `English=name in Taiwan|name on the mainland,other names`, all in Traditional characters.
// The mainland's name is given only where its words differ.

const HUES = "Black=黑 Blue=藍 Brass=黃銅 Bronze=青銅 Copper=赤銅 Gold=金 Green=綠 Red=紅 Silver=銀 White=白";
const forEachDragon = (rows: string): string => HUES.replace(/(\w+)=(\S+)/g, `${rows};`);

/** Where two kinds share a name, the earlier is the one meant unless a kind is asked for. */
export const CHINESE_NAMES = {
  term: `
    strength=力量; dexterity=敏捷; constitution=體質,體魄; intelligence=智力; wisdom=感知,睿知,智慧; charisma=魅力
    initiative=先攻,先攻值; death save=死亡豁免,死豁; concentration=專注; athletics=運動; acrobatics=特技|體操,雜技
    sleight of hand=巧手,手上功夫,手上把戲; stealth=隱匿,潛行,匿蹤; arcana=奧秘,奧祕,神秘; history=歷史
    investigation=調查,搜查; nature=自然; religion=宗教; animal handling=馴獸,馴養動物,動物馴養
    insight=洞悉,洞察,察言觀色; medicine=醫藥,醫療,醫術,醫學; perception=察覺,覺察,偵查,偵察,觀察; survival=求生,生存
    deception=欺瞞,欺騙,欺詐,唬騙; intimidation=威嚇,恐嚇,威脅; performance=表演; persuasion=說服|遊說,交涉
    acid=強酸,酸蝕; bludgeoning=鈍擊; cold=寒冷|冷凍,寒冰; fire=火焰; force=力場; lightning=閃電
    necrotic=黯蝕,暗蝕,死靈; piercing=穿刺; poison=毒素; psychic=精神|心靈; radiant=光耀; slashing=揮砍,劈砍
    thunder=雷鳴
    armor class=護甲等級; hit points=生命值; speed=速度; saving throws=豁免; skills=技能; vulnerabilities=易傷
    resistances=抗性; immunities=免疫; senses=感官; languages=語言; challenge=挑戰等級; casting time=施法時間
    range=射程; components=成分; duration=持續時間; classes=職業; actions=動作; bonus actions=附贈動作
    reactions=反應; legendary actions=傳奇動作; price=價格; damage=傷害; properties=特性; hit die=生命骰
    proficiencies=熟練項; subclass=子職業; level=等級; abilities=屬性; size=體型; charges=次數
    conditions=狀態`,
  effect: `
    blinded=目盲,失明; charmed=魅惑,被魅惑; deafened=耳聾,失聰; exhaustion=力竭,疲乏; frightened=恐懼|恐慌,驚懼
    grappled=被擒|受擒,被擒抱; incapacitated=無力|失能; invisible=隱形,隱身; paralyzed=麻痺|麻痹; petrified=石化
    poisoned=中毒; prone=伏地|倒地,俯臥; restrained=束縛,被束縛; stunned=震懾,暈眩,眩暈; unconscious=昏迷
    hidden=躲藏中; dodging=迴避中; surprised=被突襲; stable=傷勢穩定; marked=被標記; slowed=減速; weakened=衰弱
    seared=再生受阻
    blinded/deafened=目盲或耳聾`,
  action: `
    Attack=攻擊; Dash=疾走,衝刺,疾行; Disengage=撤離,撤退,脫離; Dodge=閃避|迴避,閃躲; Help=協助,幫助; Hide=躲藏,隱藏
    Ready=準備|預備; Search=搜索; Grapple=擒抱; Shove=推撞,推倒; Escape=掙脫,逃脫; Stand=起身,站起; Move=移動
    Unarmed strike=徒手打擊,徒手攻擊,徒手; Opportunity attack=藉機攻擊|借機攻擊; Multiattack=多重攻擊; Short rest=短休
    Long rest=長休; Bite=啃咬,囓咬; Claw=爪擊; Claws=雙爪; Slam=猛擊; Tail=尾擊; Beak=喙啄; Gore=牴撞; Hooves=蹄擊
    Sting=螫刺; Fire Breath=火焰吐息; Pack Tactics=集群戰術; Nimble Escape=靈巧脫逃; Undead Fortitude=不死堅韌
    Magic Resistance=魔法抗性; Regeneration=再生; Legendary Resistance=傳奇抗性; First aid=急救
    Keen Smell=敏銳嗅覺; Keen Hearing=敏銳聽覺; Keen Sight=敏銳視覺; Keen Hearing and Smell=敏銳聽覺與嗅覺
    Keen Hearing and Sight=敏銳聽覺與視覺; Keen Sight and Smell=敏銳視覺與嗅覺; Heated Body=熾熱之身; Fire Aura=火焰靈光
    Fire Form=火焰形態; Corrosive Form=腐蝕形態; Dark Devotion=黑暗奉獻; Two-Headed=雙頭; Two Heads=雙首
    Duergar Resilience=灰矮人體魄; Blood Frenzy=嗜血狂暴; Martial Advantage=武技優勢; Limited Magic Immunity=有限魔法免疫
    Tentacle=觸手; Enslave=奴役; Detect=偵察四周; Tail Swipe=掃尾; Psychic Drain=心靈汲取; Frightful Presence=駭人威儀
    Acid Breath=強酸吐息; Tail Attack=尾部攻擊; Wing Attack=振翼攻擊; Lightning Breath=閃電吐息; Sleep Breath=睡眠吐息
    Repulsion Breath=斥力吐息; Slowing Breath=緩速吐息; Weakening Breath=衰弱吐息; Poison Breath=毒氣吐息
    Cold Breath=寒冷吐息; Paralyzing Breath=麻痺吐息|麻痹吐息; Whirlwind=旋風; Change Shape=改變形體; Roar=咆哮
    Claw Attack=利爪攻擊; Cast a Spell=施展法術; Acid Spray=噴酸; Fist=拳擊; Rock=投石; Rake=耙抓; Parry=格擋
    Hurl Flame=投擲火焰; Beard=倒刺鬍鬚; Constrict=絞纏; Swallow=吞嚥; Pseudopod=偽足; Split=分裂; Charge=衝鋒
    Tusk=獠牙; Deadly Leap=致命飛躍; Tentacles=觸手群; Animate Chains=活化鎖鏈; Unnerving Mask=駭人假面; Horns=雙角
    Pincer=螯鉗; Moan=哀嚎; Phantasms=幻影; Crush=碾壓; Darkness Aura=黑暗靈光; Poisoned Dart=毒鏢
    Healing Touch=治療之觸; Create Whirlwind=製造旋風; Read Thoughts=讀取思想; Steam Breath=蒸汽吐息
    Fetid Cloud=惡臭雲霧; Fey Charm=精類魅惑; Enlarge=變大; Death Burst=死亡爆裂; Blinding Breath=致盲吐息
    Talons=鉤爪; Stomp=踐踏; Ram=衝撞; Touch=觸碰; Engulf=吞沒; Stench=惡臭; Withering Touch=凋零之觸
    Horrifying Visage=恐怖面容; Possession=附身; Ink Cloud=墨雲; Bites=群咬; Blinding Spittle=致盲唾液
    Shield Bash=盾擊; Petrifying Breath=石化吐息; Illusory Appearance=虛幻外表; Invisible Passage=無蹤潛行
    Spiked Bone Club=帶刺骨棒; Spit Poison=吐毒; Luring Song=誘惑之歌; Fork=鋼叉; Frost Breath=冰霜吐息; Sword=揮劍
    Leadership=統御; Fling=拋擲; Lightning Storm=閃電風暴; Tentacle Attack or Fling=觸手攻擊或拋擲
    Intoxicating Touch=迷醉之觸; Paralyzing Touch=麻痺之觸|麻痹之觸; Cantrip=戲法; Frightening Gaze=恐懼凝視
    Disrupt Life=擾亂生命; Heavy Club=重棒; Spiked Shield=刺盾; Tail Spike=尾棘; Snake Hair=蛇髮; Harpoon=魚叉
    Rotting Fist=腐朽之拳; Dreadful Glare=恐怖瞪視; Blinding Dust=致盲沙塵; Blasphemous Word=褻瀆之語
    Channel Negative Energy=引導負能量; Whirlwind of Sand=沙暴旋風; Horror Nimbus=恐怖光暈
    Nightmare Haunting=噩夢纏身; Ethereal Stride=以太奔行; Tentacle Slam=觸手猛擊; Tail Stinger=尾針; Scare=驚嚇
    Tendril=捲鬚; Reel=拖拽; Smother=悶殺; Antennae=觸角; Horrific Appearance=駭人外貌; Death Glare=死亡瞪視
    Strength Drain=力量吸取; Shriek=尖叫; Slaying Longbow=屠戮長弓; Searing Burst=灼熱爆發; Blinding Gaze=致盲凝視
    Life Drain=生命吸取; Heart Sight=洞察人心; Blood Drain=吸血; Rock Catching=接石; Lightning Strike=落雷; Charm=蠱惑
    Draining Kiss=吸取之吻; Beaks=群啄; Chomp=大口咬; Animate Trees=活化樹木; Shimmering Shield=微光護盾
    Heal Self=自我治療; Children of the Night=暗夜之子; Rotting Touch=腐朽之觸; Spores=孢子; Stunning Screech=震懾尖嘯
    Whelm=淹沒; Tusks=雙獠牙; Shock=電擊; Create Specter=製造幽靈; Stinger=毒針; Horn=角撞
    Lightning Storm (Legendary)=傳奇閃電風暴; Paralyzing Touch (Legendary)=傳奇麻痺之觸|傳奇麻痹之觸
    Hooves (Legendary)=傳奇蹄擊; Unarmed Strike (Legendary)=傳奇徒手打擊; Bite (Legendary)=傳奇啃咬`,
  class: `
    Barbarian=野蠻人,蠻族; Bard=吟遊詩人,詩人; Cleric=牧師; Druid=德魯伊; Fighter=戰士; Monk=武僧
    Paladin=聖騎士|聖武士; Ranger=遊俠,巡林客; Rogue=遊蕩者,盜賊; Sorcerer=術士; Warlock=契術師|邪術師,魔契師
    Wizard=法師,巫師; Berserker=狂戰士,狂戰士道途; Lore=逸聞學院,博聞學院,知識學院; Life=生命領域
    Land=大地結社,大地德魯伊; Champion=勇士,冠軍; Open Hand=散打宗,敞手宗; Devotion=奉獻之誓; Hunter=獵人; Thief=竊賊
    Draconic=龍族血脈,龍脈; Fiend=邪魔,邪魔宗主; Evocation=塑能學派,塑能`,
  race: `
    Dwarf=矮人; Hill Dwarf=丘陵矮人; Elf=精靈; High Elf=高等精靈,高精靈; Halfling=半身人
    Lightfoot Halfling=輕足半身人; Human=人類; Dragonborn=龍裔; Gnome=地侏|侏儒; Rock Gnome=岩地侏|岩侏儒
    Half-Elf=半精靈; Half-Orc=半獸人; Tiefling=提夫林,魔裔
    ${forEachDragon("$1 Dragon=$2龍")}`,
  feature: `
    Rage=狂暴,狂怒; Unarmored Defense=無甲防禦; Reckless Attack=魯莽攻擊; Danger Sense=險境感知|危機感知,危險感知
    Primal Path=原始道途; Frenzy=狂亂; Ability Score Improvement=屬性值提升; Extra Attack=額外攻擊
    Fast Movement=快速移動; Spellcasting=施法; Bardic Inspiration=吟遊激勵|詩人激勵,吟遊詩人激勵
    Jack of All Trades=萬事通; Song of Rest=休憩曲,休憩之歌; Bard College=吟遊詩人學院
    Cutting Words=語出驚人,尖刻言詞; Expertise=專精; Font of Inspiration=激勵之源; Divine Domain=神聖領域
    Disciple of Life=生命門徒; Channel Divinity=引導神力; Turn Undead=驅散不死生物,驅散亡靈,驅散不死
    Preserve Life=維持生命,維繫生命; Destroy Undead=摧毀不死生物; Druidic=德魯伊語
    Wild Shape=荒野形態|荒野變形,荒野型態,野性變身; Druid Circle=德魯伊結社; Natural Recovery=自然恢復
    Fighting Style=戰鬥風格; Archery=箭術; Defense=防禦; Dueling=對決,決鬥; Great Weapon Fighting=巨武器戰鬥
    Protection=守護; Two-Weapon Fighting=雙武器戰鬥; Second Wind=回氣,復甦之風; Action Surge=動作如潮,動作激增
    Martial Archetype=武術範型; Improved Critical=精通重擊; Martial Arts=武藝; Ki=氣; Flurry of Blows=疾風連擊
    Patient Defense=堅強防禦; Step of the Wind=疾步如風; Unarmored Movement=無甲移動; Monastic Tradition=宗派傳統
    Deflect Missiles=撥擋飛彈; Open Hand Technique=散打技巧; Slow Fall=輕身墜; Stunning Strike=震懾拳,震懾打擊
    Divine Sense=神聖感知; Lay on Hands=聖療,聖療術; Divine Smite=至聖斬,神聖斬擊,神聖打擊; Divine Health=神佑
    Sacred Oath=神聖誓言; Sacred Weapon=神聖武器; Turn the Unholy=驅散邪物; Aura of Protection=守護靈光
    Aura of Courage=勇氣靈光; Favored Enemy=宿敵; Natural Explorer=自然探索者; Ranger Archetype=遊俠範型
    Hunter's Prey=獵人獵物; Colossus Slayer=巨像殺手; Giant Killer=巨人殺手; Horde Breaker=滅族者
    Primeval Awareness=原初意識; Sneak Attack=偷襲; Thieves' Cant=盜賊黑話; Cunning Action=靈巧動作,狡詐動作
    Roguish Archetype=遊蕩者範型; Fast Hands=快手; Second-Story Work=飛簷走壁,樑上君子; Uncanny Dodge=直覺閃避
    Evasion=反射閃避; Sorcerous Origin=術法起源; Dragon Ancestor=龍族先祖; Draconic Resilience=龍族體魄
    Font of Magic=魔力泉湧; Flexible Casting=靈活施法; Sorcery Points=術法點; Metamagic=超魔法; Careful Spell=謹慎法術
    Distant Spell=遠程法術; Empowered Spell=強效法術; Extended Spell=延效法術; Heightened Spell=升階法術
    Quickened Spell=瞬發法術; Subtle Spell=精妙法術; Twinned Spell=孿生法術; Otherworldly Patron=異界宗主
    Dark One's Blessing=黑暗賜福; Pact Magic=契約魔法; Eldritch Invocations=魔能祈喚; Agonizing Blast=苦痛魔爆
    Repelling Blast=斥力魔爆; Armor of Shadows=幽影護甲; Devil's Sight=魔鬼視界; Thirsting Blade=飢渴魔刃
    Pact Boon=契約恩賜; Pact of the Chain=鏈之契約; Pact of the Blade=刃之契約; Pact of the Tome=書之契約
    Arcane Recovery=奧術回想,奧術恢復; Arcane Tradition=奧術傳承; Evocation Savant=塑能學者; Sculpt Spells=法術塑形
    Dwarven Resilience=矮人體魄; Dwarven Toughness=矮人剛毅; Stonecunning=石中精妙; Keen Senses=敏銳感官
    Fey Ancestry=精類血統; Trance=出神; Small=小型; Lucky=幸運; Brave=勇敢; Breath Weapon=吐息武器
    Gnome Cunning=地侏狡黠|侏儒狡黠; Relentless Endurance=堅韌不屈; Savage Attacks=兇蠻攻擊
    Hellish Resistance=煉獄抗性; Halfling Nimbleness=半身人靈巧; Naturally Stealthy=天生善匿
    Artificer's Lore=工匠知識; Tinker=修補匠; Infernal Legacy=地獄遺贈; Infernal Darkness=地獄黑暗; Cure Poison=解毒
    Oath Spells=聖誓法術; Domain Spells=領域法術; Circle Spells=結社法術; Create Slot=創造法術位
    Convert Slot=轉換法術位; Fiendish Vigor=邪魔活力; Beguiling Influence=誘導話術; Eldritch Sight=魔能視界
    Mask of Many Faces=千面之臉; Misty Visions=幻象迷蹤; Beast Speech=野獸之語; Eldritch Spear=魔能長槍
    Elemental Affinity=元素親和; Feral Instinct=野性直覺; Brutal Critical=兇蠻重擊; Mindless Rage=無我狂暴
    Indomitable=不屈; Remarkable Athlete=運動健將; Ki-Empowered Strikes=真氣駐拳; Purity of Body=百病不侵
    Diamond Soul=金剛魂; Wholeness of Body=混元體; Reliable Talent=可靠才能; Slippery Mind=圓滑心智
    Stroke of Luck=幸運一擊; Improved Divine Smite=精通至聖斬; Cleansing Touch=淨化之觸; Aura of Devotion=奉獻靈光
    Vanish=無蹤步; Countercharm=反迷惑; Divine Intervention=神聖干預; Blessed Healer=神佑醫者; Divine Strike=神聖之擊
    Nature's Ward=自然守禦; Mystic Arcanum=玄奧秘法; Dark One's Own Luck=黑暗強運; Potent Cantrip=強力戲法
    Empowered Evocation=強效塑能`,
  spell: `
    Acid Splash=酸液飛濺; Chill Touch=凍寒之觸|顫慄之觸,寒冷之觸; Dancing Lights=舞光術; Druidcraft=德魯伊伎倆
    Eldritch Blast=魔能爆,魔能爆破; Fire Bolt=火焰箭,火焰彈; Guidance=神導術,指引術; Light=光亮術; Mage Hand=法師之手
    Mending=修復術; Message=傳訊術; Minor Illusion=次級幻影|次級幻象; Poison Spray=毒氣噴濺,毒氣噴射
    Prestidigitation=魔法伎倆; Produce Flame=燃火術; Ray of Frost=冷凍射線,寒霜射線; Resistance=提升抗力|抵抗術
    Sacred Flame=聖火術; Shillelagh=橡棍術; Shocking Grasp=電爪,電爪術; Spare the Dying=拯救瀕死|維生術
    Thaumaturgy=奇術; True Strike=克敵機先,克敵先機; Vicious Mockery=惡言相加,惡毒嘲笑; Alarm=警報術
    Animal Friendship=化獸為友; Bane=災禍術; Bless=祝福術; Burning Hands=燃燒之手; Charm Person=魅惑人類
    Color Spray=七彩噴射; Command=命令術; Comprehend Languages=通曉語言; Create or Destroy Water=造水／枯水術,造水術
    Cure Wounds=治療傷勢|療傷術,治療傷口,治療術; Detect Evil and Good=偵測善惡; Detect Magic=偵測魔法
    Detect Poison and Disease=偵測毒性和疾病; Disguise Self=易容術; Divine Favor=神恩; Entangle=糾纏術
    Expeditious Retreat=腳底抹油; Faerie Fire=妖火; False Life=摹造生命|虛假生命; Feather Fall=羽落術
    Find Familiar=獲得魔寵|尋獲魔寵; Floating Disk=浮碟術; Fog Cloud=雲霧術; Goodberry=神莓術; Grease=油膩術
    Guiding Bolt=光導箭,曳光彈; Healing Word=治癒真言,治療真言; Hellish Rebuke=煉獄叱喝; Heroism=英雄氣概
    Hideous Laughter=狂笑術,塔莎狂笑術; Hunter's Mark=獵人印記; Identify=鑑定術; Illusory Script=迷幻手稿
    Inflict Wounds=造成傷勢|致傷術; Jump=跳躍術; Longstrider=大步奔行; Mage Armor=法師護甲; Magic Missile=魔法飛彈
    Protection from Evil and Good=防護善惡; Purify Food and Drink=淨化食糧; Sanctuary=聖域術|庇護術; Shield=護盾術
    Shield of Faith=虔誠護盾,信仰之盾; Silent Image=無聲幻影; Sleep=睡眠術; Speak with Animals=動物交談
    Thunderwave=雷鳴波; Unseen Servant=隱形僕役; Acid Arrow=強酸箭,馬友夫強酸箭; Aid=援助術; Alter Self=變身術
    Animal Messenger=動物信使; Arcane Lock=秘法鎖; Arcanist's Magic Aura=秘法靈光; Augury=卜筮術; Barkskin=樹膚術
    Blindness/Deafness=目盲／耳聾術,目盲術,耳聾術; Blur=朦朧術; Branding Smite=烙印斬|印記斬; Calm Emotions=安定心神
    Continual Flame=不滅明焰; Darkness=黑暗術; Darkvision=黑暗視覺; Detect Thoughts=偵測思想; Enhance Ability=強化屬性
    Enlarge/Reduce=變巨／縮小術,變巨術,縮小術; Enthrall=注目術; Find Steed=召喚坐騎|尋獲坐騎; Find Traps=尋找陷阱
    Flame Blade=火焰刀; Flaming Sphere=熾焰法球; Gentle Repose=遺體防腐; Gust of Wind=造風術; Heat Metal=灼熱金屬
    Hold Person=人類定身術|定身類人,定身術; Invisibility=隱形術,隱身術; Knock=敲擊術
    Lesser Restoration=次級復原術|次等復原術; Levitate=浮空術; Locate Animals or Plants=動植物定位術
    Locate Object=物品定位術; Magic Mouth=魔嘴術; Magic Weapon=魔化武器,魔法武器; Mirror Image=鏡影術,鏡像術
    Misty Step=迷蹤步; Moonbeam=月華之光; Pass without Trace=行動無蹤; Prayer of Healing=治療禱言
    Protection from Poison=防護毒素; Ray of Enfeeblement=衰弱射線; Rope Trick=魔繩術; Scorching Ray=灼熱射線
    See Invisibility=識破隱形; Shatter=粉碎音波; Silence=沉默術; Spider Climb=蛛行術; Spike Growth=荊棘叢生
    Spiritual Weapon=靈體武器,靈能武器; Suggestion=暗示術; Warding Bond=守護之鏈; Web=蛛網術; Zone of Truth=誠實之域
    Animate Dead=操縱死屍|活化死屍; Beacon of Hope=希望信標; Bestow Curse=降咒; Blink=閃現術; Call Lightning=召雷術
    Clairvoyance=鷹眼術; Conjure Animals=召喚動物|咒喚獸群; Counterspell=反制法術|法術反制
    Create Food and Water=造糧術; Daylight=晝明術; Dispel Magic=解除魔法; Fear=恐懼術; Fireball=火球術; Fly=飛行術
    Gaseous Form=氣化形體; Glyph of Warding=守衛符文|守衛刻文; Haste=加速術; Hypnotic Pattern=催眠圖紋
    Lightning Bolt=閃電束,閃電箭; Magic Circle=防護法陣; Major Image=高等幻影; Mass Healing Word=群體治癒真言
    Meld into Stone=融身入石; Nondetection=迴避偵測; Phantom Steed=魅影駒; Plant Growth=植物滋長
    Protection from Energy=防護能量; Remove Curse=移除詛咒; Revivify=回生術; Sending=短訊術; Sleet Storm=雪雨暴
    Slow=緩慢術; Speak with Dead=死者交談; Speak with Plants=植物交談; Spirit Guardians=靈體衛士
    Stinking Cloud=臭雲術; Tiny Hut=小屋術,李歐蒙小屋; Tongues=巧言術; Vampiric Touch=吸血鬼之觸
    Water Breathing=水下呼吸; Water Walk=水面行走,水上行走; Wind Wall=風牆術; Banishment=放逐術; Blight=枯萎術
    Confusion=困惑術; Death Ward=防死結界; Dimension Door=任意門; Fire Shield=火焰護盾
    Greater Invisibility=高等隱形術; Ice Storm=冰風暴; Polymorph=變形術; Stoneskin=石膚術; Wall of Fire=火牆術
    Cloudkill=死雲術; Cone of Cold=寒冰錐; Flame Strike=焰擊術; Greater Restoration=高等復原術
    Hold Monster=怪物定身術|定身怪物; Mass Cure Wounds=群體治療傷勢|群體療傷術; Raise Dead=死者復活; Scrying=探知術
    Wall of Force=力場牆; Chain Lightning=連鎖閃電; Disintegrate=解離術; Harm=重傷術; Heal=醫療術
    Finger of Death=死亡一指; Resurrection=復生術; Teleport=傳送術; Meteor Swarm=流星爆; Power Word Kill=律令死亡
    Time Stop=時間停止; Wish=祈願術,許願術; Dispel Evil and Good=反制善惡; Feeblemind=弱智術; Foresight=預警術
    Freedom of Movement=行動自如; Heroes' Feast=英雄宴; Holy Aura=神聖靈光; Irresistible Dance=迷舞
    Mind Blank=心靈屏障; Regenerate=再生術
    Animal Shapes=動物形態; Animate Objects=活化物件; Antilife Shell=防活物護罩; Antimagic Field=反魔法力場
    Antipathy/Sympathy=嫌惡與關懷術; Arcane Eye=秘法眼; Arcane Hand=秘法之掌; Arcane Sword=秘法劍
    Astral Projection=星界投影; Awaken=啟蒙術; Black Tentacles=黑觸手; Blade Barrier=劍刃護壁
    Circle of Death=死亡法陣; Clone=複製術|克隆術; Commune=通神術; Commune with Nature=問道自然; Compulsion=強迫術
    Conjure Celestial=召喚天界生物; Conjure Elemental=召喚元素; Conjure Fey=召喚精類
    Conjure Minor Elementals=召喚次級元素; Conjure Woodland Beings=召喚林地生物; Contact Other Plane=異界探知
    Contagion=疫病術; Contingency=觸發術; Control Water=操控水體; Control Weather=操控天氣; Create Undead=喚起死靈
    Creation=造物術; Delayed Blast Fireball=延遲爆裂火球; Demiplane=半位面; Divination=預言術; Divine Word=聖言術
    Dominate Beast=支配野獸; Dominate Monster=支配怪物; Dominate Person=支配人類; Dream=託夢術; Earthquake=地震術
    Etherealness=以太化; Eyebite=攝心目光; Fabricate=鬼斧神工; Faithful Hound=忠犬術; Find the Path=尋路術
    Fire Storm=火焰風暴; Flesh to Stone=化肉為石; Forbiddance=禁制術; Forcecage=力場監牢; Freezing Sphere=冰封法球
    Gate=異界之門; Geas=指使術; Giant Insect=巨蟲術; Glibness=花言巧語; Globe of Invulnerability=法術無效結界
    Guardian of Faith=信仰守衛; Guards and Wards=銅牆鐵壁; Hallow=聖居; Hallucinatory Terrain=幻景
    Imprisonment=禁錮術; Incendiary Cloud=焚雲術; Insect Plague=疫病蟲群; Instant Summons=瞬間召喚
    Legend Lore=通曉傳奇; Locate Creature=生物定位術; Magic Jar=魔魂壺; Magnificent Mansion=豪宅術
    Mass Heal=群體醫療術; Mass Suggestion=群體暗示術; Maze=迷宮術; Mirage Arcane=海市蜃樓; Mislead=假象術
    Modify Memory=篡改記憶; Move Earth=地動術; Passwall=穿牆術; Phantasmal Killer=魅影殺手; Planar Ally=異界誓盟
    Planar Binding=異界誓縛; Plane Shift=異界傳送; Power Word Stun=律令震懾; Prismatic Spray=虹光噴射
    Prismatic Wall=虹光法牆; Private Sanctum=私人密室; Programmed Illusion=預置幻影; Project Image=投影術
    Reincarnate=轉生術; Resilient Sphere=彈力法球; Reverse Gravity=反重力; Secret Chest=秘藏箱; Seeming=群體偽裝術
    Sequester=隔離術; Shapechange=形體變化; Simulacrum=擬像術; Stone Shape=塑石術; Storm of Vengeance=復仇風暴
    Sunbeam=陽炎射線; Sunburst=陽炎爆; Symbol=徽記術; Telekinesis=心靈遙控; Telepathic Bond=心靈連線
    Teleportation Circle=傳送法陣; Transport via Plants=木遁術; Tree Stride=樹躍術; True Polymorph=完全變形術
    True Resurrection=完全復生術; True Seeing=真知術; Wall of Ice=冰牆術; Wall of Stone=石牆術; Wall of Thorns=棘牆術
    Weird=怪影殺手; Wind Walk=御風而行; Word of Recall=回返真言`,
  gear: `
    Club=短棒,木棒; Dagger=匕首; Greatclub=巨棒; Handaxe=手斧; Javelin=標槍; Light hammer=輕錘,輕鎚
    Mace=硬頭錘,硬頭鎚,釘錘; Quarterstaff=長棍,木棍; Sickle=鐮刀; Spear=矛,短矛; Light crossbow=輕弩,輕型十字弓
    Dart=飛鏢; Shortbow=短弓; Sling=投石索; Battleaxe=戰斧; Flail=連枷,鏈枷; Glaive=長柄刀,大砍刀; Greataxe=巨斧
    Greatsword=巨劍,大劍,雙手劍; Halberd=戟,長戟; Lance=騎槍; Longsword=長劍; Maul=巨錘,巨鎚
    Morningstar=釘頭錘,釘頭鎚,晨星; Pike=長矛; Rapier=刺劍,細劍; Scimitar=彎刀; Shortsword=短劍; Trident=三叉戟
    War pick=戰鎬; Warhammer=戰錘,戰鎚; Whip=鞭,鞭子,長鞭; Blowgun=吹箭筒; Hand crossbow=手弩
    Heavy crossbow=重弩,重型十字弓; Longbow=長弓; Net=捕網; Padded armor=布甲,棉甲; Leather armor=皮甲
    Studded leather armor=鑲釘皮甲; Hide armor=獸皮甲; Chain shirt=鏈甲衫,鍊甲衫; Scale mail=鱗甲; Breastplate=胸甲
    Half plate=半身板甲,半身甲; Ring mail=環甲; Chain mail=鏈甲,鍊甲,鎖子甲; Splint armor=板條甲,條板甲
    Plate armor=全身板甲|板甲,全身甲; Shield=盾牌,盾; Potion of healing=治療藥水,治癒藥水
    Potion of greater healing=高等治療藥水,強效治療藥水; Potion of superior healing=優異治療藥水,特效治療藥水
    Potion of supreme healing=極效治療藥水,終極治療藥水; Healer's kit=醫療包,治療包; Alchemist's fire=熾火膠,煉金火
    Holy water=聖水; Antitoxin=抗毒劑; Ring of protection=防護戒指; Cloak of protection=防護斗篷,防護披風
    Bracers of defense=防禦護腕; Stone of good luck=幸運石; Wand of the war mage=戰法師魔杖
    Arrow=箭,箭矢; Crossbow bolt=弩矢,弩箭; Backpack=背包; Bedroll=睡袋; Crowbar=撬棍; Grappling hook=爪鉤
    Hempen rope=麻繩,繩子,繩索; Hooded lantern=附蓋提燈,提燈; Oil=燈油; Rations=口糧,乾糧; Tinderbox=火絨盒
    Torch=火把; Waterskin=水袋; Spellbook=法術書; Component pouch=材料包; Amulet=護符,聖徽; Crystal=水晶; Lute=魯特琴
    Thieves' tools=盜賊工具; Burglar's pack=竊賊套組; Diplomat's pack=大使套組; Dungeoneer's pack=地城套組
    Entertainer's pack=藝人套組; Explorer's pack=探索者套組; Priest's pack=祭司套組; Scholar's pack=學者套組
    Abacus=算盤; Blowgun needle=吹針; Sling bullet=投石索彈丸; Orb=法球; Rod=權杖; Staff=法杖; Wand=魔杖
    Ball bearings=滾珠; Barrel=木桶; Basket=籃子; Bell=鈴鐺; Blanket=毯子; Block and tackle=滑輪組; Book=書本
    Glass bottle=玻璃瓶; Bucket=水桶; Caltrops=鐵蒺藜; Candle=蠟燭; Crossbow bolt case=弩矢匣
    Map or scroll case=卷軸筒; Chain=鐵鏈; Chalk=粉筆; Chest=箱子; Common clothes=便服; Costume clothes=戲服
    Fine clothes=華服; Traveler's clothes=旅行服; Sprig of mistletoe=槲寄生枝; Totem=圖騰; Wooden staff=木杖
    Yew wand=紫杉魔杖; Emblem=紋章; Fishing tackle=釣具; Flask or tankard=酒壺; Hammer=鐵錘; Sledge hammer=長柄錘
    Hourglass=沙漏; Hunting trap=捕獸夾; Ink=墨水; Ink pen=墨水筆; Jug or pitcher=水罐; Climber's kit=攀爬工具
    Disguise kit=易容工具; Forgery kit=文書偽造工具; Herbalism kit=草藥工具; Mess kit=野炊用具
    Poisoner's kit=製毒工具; Ladder=梯子; Lamp=油燈; Bullseye lantern=牛眼提燈; Lock=鎖; Magnifying glass=放大鏡
    Manacles=鐐銬; Steel mirror=鋼鏡; Paper=紙; Parchment=羊皮紙; Perfume=香水; Miner's pick=礦工鎬; Piton=岩釘
    Basic poison=基礎毒藥; Pole=長桿; Iron pot=鐵鍋; Pouch=小袋; Quiver=箭袋; Portable ram=便攜攻城槌
    Reliquary=聖物匣; Robes=長袍; Silk rope=絲繩; Sack=麻袋; Merchant's scale=商用天平; Sealing wax=封蠟; Shovel=鏟子
    Signal whistle=哨子; Signet ring=印戒; Soap=肥皂; Iron spike=長鐵釘; Spyglass=望遠鏡; Two-person tent=雙人帳篷
    Vial=小瓶; Whetstone=磨刀石; Alchemist's supplies=煉金工具; Brewer's supplies=釀酒工具
    Calligrapher's supplies=書法工具; Carpenter's tools=木匠工具; Cartographer's tools=製圖工具
    Cobbler's tools=鞋匠工具; Cook's utensils=廚具; Glassblower's tools=玻璃匠工具; Jeweler's tools=珠寶匠工具
    Leatherworker's tools=皮匠工具; Mason's tools=石匠工具; Painter's supplies=畫具; Potter's tools=陶匠工具
    Smith's tools=鐵匠工具; Tinker's tools=修補工具; Weaver's tools=織布工具; Woodcarver's tools=木雕工具
    Dice set=骰子組; Playing card set=紙牌; Bagpipes=風笛; Drum=鼓; Dulcimer=揚琴; Flute=長笛; Lyre=里拉琴; Horn=號角
    Pan flute=排簫; Shawm=蕭姆管; Viol=提琴; Navigator's tools=領航工具; Donkey=驢子; Padded barding=布甲馬鎧
    Leather barding=皮甲馬鎧; Studded leather barding=鑲釘皮甲馬鎧; Hide barding=獸皮馬鎧
    Chain shirt barding=鏈衫馬鎧; Scale mail barding=鱗甲馬鎧; Breastplate barding=胸甲馬鎧
    Half plate barding=半身板甲馬鎧; Ring mail barding=環甲馬鎧; Chain mail barding=鏈甲馬鎧; Splint barding=條板馬鎧
    Plate barding=板甲馬鎧; Bit and bridle=馬勒; Carriage=客用馬車; Cart=雙輪貨車; Chariot=戰車; Animal feed=飼料
    Exotic saddle=特製鞍座; Military saddle=軍用馬鞍; Pack saddle=馱鞍; Riding saddle=騎乘馬鞍; Saddlebags=鞍囊
    Sled=雪橇; Stabling=馬廄寄養; Wagon=四輪貨車; Galley=槳帆船; Keelboat=龍骨船; Longship=長船; Rowboat=划艇
    Sailing ship=帆船; Warship=戰艦`,
  monster: `
    Aboleth=底棲魔魚; Acolyte=侍僧,侍祭; Air Elemental=氣元素,風元素; Earth Elemental=土元素; Fire Elemental=火元素
    Water Elemental=水元素; Animated Armor=活化盔甲; Ankheg=掘地蟲; Ape=猿; Archmage=大法師; Assassin=刺客
    Balor=巴洛炎魔,炎魔; Bandit=強盜|匪徒,土匪,盜匪,山賊; Bandit Captain=強盜頭目|匪徒頭目,強盜首領; Basilisk=石化蜥蜴
    Bat=蝙蝠; Black Bear=黑熊; Black Pudding=黑布丁; Boar=野豬; Brown Bear=棕熊; Bugbear=熊地精,熊哥布林
    Bulette=鯊蜥獸; Cat=貓; Centaur=半人馬,人馬; Chimera=奇美拉; Cloud Giant=雲巨人; Cockatrice=雞蛇
    Commoner=平民,村民; Constrictor Snake=蟒蛇; Crocodile=鱷魚; Cult Fanatic=邪教狂信者; Cultist=邪教徒
    Dire Wolf=恐狼,兇暴狼; Doppelganger=變形怪; Drider=蛛化精靈; Drow=卓爾,黑暗精靈; Dryad=樹精; Duergar=灰矮人
    Eagle=鷹; Ettin=雙頭巨人; Fire Giant=火巨人; Flesh Golem=血肉魔像; Flying Sword=飛劍; Frost Giant=霜巨人
    Gargoyle=石像鬼; Gelatinous Cube=凝膠方塊,膠質怪; Ghast=妖鬼; Ghost=幽靈,鬼魂; Ghoul=食屍鬼; Giant Bat=巨蝙蝠
    Giant Centipede=巨蜈蚣; Giant Crab=巨蟹; Giant Eagle=巨鷹; Giant Frog=巨蛙; Giant Rat=巨鼠; Giant Scorpion=巨蠍
    Giant Spider=巨蜘蛛,巨型蜘蛛; Giant Toad=巨蟾蜍; Gladiator=角鬥士; Gnoll=豺狼人; Goblin=哥布林|地精
    Gray Ooze=灰泥怪; Green Hag=綠鬼婆; Griffon=獅鷲; Guard=守衛|警衛,衛兵; Harpy=鷹身女妖,鳥妖; Hell Hound=地獄犬
    Hill Giant=山丘巨人,丘陵巨人; Hippogriff=駿鷹; Hobgoblin=大哥布林|大地精; Hydra=九頭蛇|多頭蛇,多頭蛇蜥; Imp=小魔鬼
    Iron Golem=鐵魔像; Knight=騎士; Kobold=狗頭人; Kraken=克拉肯; Lich=巫妖; Lion=獅子; Lizardfolk=蜥蜴人; Mage=魔法師
    Manticore=蠍尾獅; Mastiff=獒犬; Medusa=梅杜莎|美杜莎; Merfolk=人魚; Mimic=擬身怪,寶箱怪,擬態怪
    Minotaur=牛頭人,米諾陶; Mummy=木乃伊; Night Hag=夜鬼婆; Noble=貴族; Ochre Jelly=赭凍怪; Ogre=食人魔
    Ogre Zombie=食人魔殭屍|食人魔喪屍; Orc=獸人; Owl=貓頭鷹; Owlbear=梟熊,鴞熊; Panther=黑豹; Pegasus=天馬,飛馬
    Poisonous Snake=毒蛇; Priest=祭司; Pseudodragon=偽龍; Purple Worm=紫蟲; Quasit=誇賽魔; Rat=老鼠; Raven=渡鴉
    Riding Horse=乘用馬,馬; Rust Monster=鏽蝕怪; Sahuagin=沙華魚人; Satyr=半羊人; Scout=斥候; Sea Hag=海鬼婆
    Shadow=幽影; Shambling Mound=蔓生怪; Skeleton=骷髏,骷髏兵; Specter=惡靈; Spider=蜘蛛; Spy=間諜; Stirge=蚊蝠
    Stone Giant=石巨人; Stone Golem=石魔像; Storm Giant=風暴巨人; Succubus/Incubus=魅魔; Swarm of Bats=蝙蝠群
    Swarm of Insects=蟲群; Swarm of Rats=鼠群; Tarrasque=泰拉斯奎; Thug=暴徒,惡棍; Tiger=老虎; Treant=樹人
    Tribal Warrior=部落戰士; Troll=巨魔; Unicorn=獨角獸; Vampire=吸血鬼; Vampire Spawn=吸血鬼衍體; Veteran=老兵
    Warhorse=戰馬; Wererat=鼠人; Werewolf=狼人; Wight=屍妖; Will-o'-Wisp=鬼火; Winter Wolf=冬狼; Wolf=狼,野狼
    Worg=座狼; Wraith=縛靈,怨靈; Wyvern=雙足飛龍,飛龍; Zombie=殭屍|喪屍,僵屍
    ${forEachDragon("$1 Dragon Wyrmling=$2龍雛龍,$2雛龍; Young $1 Dragon=青年$2龍,少年$2龍")}
    ${forEachDragon("Adult $1 Dragon=成年$2龍; Ancient $1 Dragon=遠古$2龍,上古$2龍")}
    Adult Blue Dracolich=成年藍龍巫妖; Androsphinx=雄性斯芬克斯; Awakened Shrub=啟蒙灌木; Awakened Tree=啟蒙樹
    Axe Beak=斧嘴鳥; Azer=火矮人; Baboon=狒狒; Badger=獾; Barbed Devil=針刺魔; Bearded Devil=鬚魔; Behir=貝希爾
    Blink Dog=閃現犬; Blood Hawk=血鷹; Bone Devil=骨魔; Camel=駱駝; Carrion Crawler=食腐蟲; Cave Bear=洞熊
    Chain Devil=鏈魔; Chuul=甲伏怪; Clay Golem=黏土魔像; Cloaker=蟄伏偽怪; Couatl=羽蛇; Crab=螃蟹; Darkmantle=暗幕魔獸
    Death Dog=死亡犬; Deep Gnome (Svirfneblin)=地底侏儒; Deer=鹿; Deva=梵天神侍; Djinni=氣巨靈; Draft Horse=挽馬
    Dragon Turtle=龍龜; Dretch=怯魔; Dust Mephit=塵魔蝠; Efreeti=火巨靈; Elephant=大象; Elk=駝鹿; Erinyes=欲魔
    Ettercap=伊特怪; Flying Snake=飛蛇; Frog=青蛙; Giant Ape=巨猿; Giant Badger=巨獾; Giant Boar=巨野豬
    Giant Constrictor Snake=巨蟒; Giant Crocodile=巨鱷; Giant Elk=巨駝鹿; Giant Fire Beetle=巨火甲蟲
    Giant Goat=巨山羊; Giant Hyena=巨鬣狗; Giant Lizard=巨蜥; Giant Octopus=巨章魚; Giant Owl=巨貓頭鷹
    Giant Poisonous Snake=巨毒蛇; Giant Rat (Diseased)=染病巨鼠; Giant Sea Horse=巨海馬; Giant Shark=巨鯊
    Giant Vulture=巨禿鷲; Giant Wasp=巨黃蜂; Giant Weasel=巨鼬; Giant Wolf Spider=巨狼蛛; Gibbering Mouther=囈語怪
    Glabrezu=迷誘魔; Goat=山羊; Gorgon=石化鐵牛; Grick=穴居攫怪; Grimlock=石盲蠻族; Guardian Naga=守護納迦
    Gynosphinx=雌性斯芬克斯; Half-Red Dragon Veteran=半紅龍老兵; Hawk=隼; Hezrou=狂戰魔; Homunculus=人造小人
    Horned Devil=角魔; Hunter Shark=獵鯊; Hyena=鬣狗; Ice Devil=冰魔; Ice Mephit=冰魔蝠; Invisible Stalker=隱形追獵者
    Jackal=胡狼; Killer Whale=虎鯨; Lamia=拉米亞; Lemure=劣魔; Lizard=蜥蜴; Magma Mephit=岩漿魔蝠; Magmin=火童
    Mammoth=猛獁象; Marilith=六臂蛇魔; Merrow=水棲食人魔; Minotaur Skeleton=牛頭人骷髏; Mule=騾子
    Mummy Lord=木乃伊領主; Nalfeshnee=判魂魔; Nightmare=夢魘; Octopus=章魚; Oni=鬼人; Otyugh=食腐獸
    Phase Spider=相位蜘蛛; Pit Fiend=深獄煉魔; Planetar=異界神侍; Plesiosaurus=蛇頸龍; Polar Bear=北極熊; Pony=矮種馬
    Quipper=食人魚; Rakshasa=羅剎; Reef Shark=礁鯊; Remorhaz=冰炎蟲; Rhinoceros=犀牛; Roc=大鵬; Roper=樹繩妖
    Rug of Smothering=悶人毯; Saber-Toothed Tiger=劍齒虎; Salamander=火蜥蜴; Scorpion=蠍子; Sea Horse=海馬
    Shield Guardian=盾衛; Shrieker=尖叫蕈; Solar=熾天神侍; Spirit Naga=陰魂納迦; Sprite=小妖精; Steam Mephit=蒸汽魔蝠
    Swarm of Beetles=甲蟲群; Swarm of Centipedes=蜈蚣群; Swarm of Poisonous Snakes=毒蛇群; Swarm of Quippers=食人魚群
    Swarm of Ravens=渡鴉群; Swarm of Spiders=蜘蛛群; Swarm of Wasps=黃蜂群; Triceratops=三角龍
    Tyrannosaurus Rex=暴龍|霸王龍; Violet Fungus=紫腐蕈; Vrock=弗洛魔; Vulture=禿鷲; Warhorse Skeleton=戰馬骷髏
    Weasel=鼬; Werebear=熊人; Wereboar=野豬人; Weretiger=虎人; Xorn=索爾石怪`,
  property: `
    simple=簡易; martial=軍用; ammunition=彈藥; finesse=靈巧; heavy=重型; light=輕型; medium=中型; loading=裝填
    reach=觸及; special=特殊; thrown=投擲; two-handed=雙手; versatile=可雙手|多用; monk=武僧武器
    disadvantage on Stealth=隱匿劣勢
    after attack=先發動攻擊; melee=近戰; weapon=武器; unarmed=空手; one target=單一目標`,
};

/** Each pair is a character above and its Simplified form, so that showing a name loads no conversion tables. */
export const SIMPLIFIED_PAIRS = `
  藍蓝黃黄銅铜綠绿紅红銀银龍龙雛雏遠远體体質质專专運运動动隱隐奧奥歷历調调馴驯獸兽醫医藥药覺觉瞞瞒嚇吓遊游說说強强
  鈍钝擊击凍冻場场閃闪電电蝕蚀靈灵揮挥鳴鸣護护級级傷伤語语戰战時时間间續续職职業业贈赠應应傳传價价練练項项屬属數数
  狀状態态聾聋縛缚懾慑迴回襲袭勢势穩稳標标記记減减離离協协預预備备掙挣脫脱機机長长雙双牴抵術术堅坚韌韧蠻蛮詩诗師师
  魯鲁聖圣俠侠蕩荡聞闻學学領领結结獻献獵猎竊窃賊贼脈脉輕轻類类無无禦御亂乱額额勵励萬万驚惊門门導导驅驱維维毀毁變变
  復复鬥斗風风對对決决氣气範范藝艺連连統统撥拨擋挡飛飞彈弹墜坠療疗斬斩敵敌殺杀滅灭識识盜盗話话湧涌點点謹谨階阶發发
  孿孪異异賜赐約约喚唤視视飢饥鏈链書书剛刚銳锐兇凶煉炼獄狱補补遺遗創创轉转換换誘诱臉脸蹤踪槍枪親亲將将駐驻圓圆淨净
  觸触戲戏濺溅顫颤慄栗倆俩訊讯噴喷線线惡恶報报為为災灾禍祸燒烧曉晓偵侦測测糾纠纏缠腳脚虛虚尋寻獲获寵宠雲云霧雾膩腻
  癒愈鑑鉴躍跃糧粮誠诚聲声談谈僕仆鎖锁樹树膚肤朧胧縮缩騎骑熾炽熱热鏡镜華华禱祷繩绳荊荆叢丛網网實实屍尸現现鷹鹰晝昼
  懼惧衛卫圖图紋纹陣阵駒驹詛诅緩缓牆墙錐锥願愿錘锤頭头鐮镰鏢镖劍剑釘钉彎弯鎬镐鑲镶鱗鳞環环條条優优極极膠胶劑剂鉤钩
  蓋盖燈灯絨绒組组棲栖魚鱼蟲虫豬猪鯊鲨貓猫馬马雞鸡鱷鳄爾尔塊块蠍蝎獅狮鷲鹫駿骏鐵铁擬拟貴贵喪丧梟枭偽伪誇夸賽赛鴉鸦
  鏽锈髏髅諜谍獨独簡简軍军裝装擲掷亞亚儀仪剎刹問问啟启單单嘯啸嚥咽囈呓塵尘壓压壺壶夢梦夾夹宮宫寶宝帳帐帶带廄厩廚厨
  悶闷憶忆懷怀拋抛捲卷掃扫揚扬擾扰攜携攝摄暈晕桿杆槳桨樓楼權权沒没滾滚漿浆潛潜瀆渎燭烛獁犸畫画監监盤盘礎础礦矿禿秃
  種种筆笔簫箫籃篮納纳紙纸絞绞絲丝織织羅罗與与艦舰蕭萧號号蟄蛰蠟蜡蠱蛊衝冲製制複复褻亵託托讀读貝贝負负貨货踐践車车
  軸轴輪轮遙遥遲迟釀酿針针釣钓鈴铃鉗钳銬铐鋒锋鋼钢錮锢鍋锅鎧铠鏟铲鐐镣鐺铛關关陰阴陽阳頸颈飼饲養养馱驮駝驼駭骇駱骆
  騰腾騾骡驢驴髮发鬍胡鬚须魘魇鯨鲸鳥鸟鵬鹏齒齿龜龟聽听`;
