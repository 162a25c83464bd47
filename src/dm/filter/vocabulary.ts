// Spaces separate entries, _ joins the words of a phrase, and ~ stands for a regular English ending. Chinese is listed
// in Simplified characters, to which all text is converted.

/** Kinds of coin, resources and stats are units too, and come from the campaign. */
export const UNITS = {
  hp: "hp hit_point~ health life_point~ vitality damage heal~ ❤ 💔 生命 生命值 血 血量 血条 体力 体力值 伤害",
  dice: `roll~ die dice nat natural check checks save saving_throw initiative attack to_hit critical success fail~ miss
    misses come~_up land~_on settle~_on stop~_on result scores perception stealth athletics acrobatics insight
    investigation persuasion deception arcana 🎲 掷 投出 丢出 丢了个 骰 骰子 骰面 检定 判定 豁免 先攻 点数 结果 停在
    攻击 成功 失败 命中 察觉 潜行 隐匿 说服 自然 天然`,
  coins: `coin~ money purse pouch wallet pocket funds balance savings wealth 💰 🪙 硬币 金钱 钱袋 钱包 荷包 口袋 兜里
    余额 家当 财产 积蓄 存款 资金 身家 盘缠`,
  other: "dc ac difficulty class defence defense temp temporary xp level round 目标 难度 护甲 防御 临时 经验 等级",
};

const [YOU, THEY] = ["you your yourself 你 妳 您 你们", "he him his she her they them their 他 她 他们"];

export const ROLES = {
  they: THEY,
  someone: `${YOU} ${THEY} it its 它 牠`,
  party: YOU,
  natural: "nat natural 自然 天然",
  has: "have has had 've 's_got hold~ held contain~ carry~ carries own~ 有 持有 拥有 攒 存 装 带",
  left: "leave~ left remain~ last down_to to_your_name to_his_name to_her_name 剩 余 最后 仅存 身上 手头 手上 手里",
  /** These three are changes too, and say which way an amount went for their subject. */
  gives: "pay~ paid hand~ give~ gave tip~ bribe~ reward~ toss~ part~_with 付 给 递 塞 赏了 奖励",
  gains: `gain~ earn~ receive~ collect~ pocket~ accept~ win~ won pick~_up loot~ heal~ regain~ recover~ restore~ mend~
    rise~_by change~_hands 赚 赢 捡 收下 获得 得到 接过 恢复 回复 回了 回升 治疗 补`,
  loses: `lose~ lost spend~ spent deal~ dealt suffer~ drain~ damage drop~_by fall~_by fell_by reduced_by 消耗 花 输 失去
    损失 扣 减 下降 受到 承受 造成 伤害`,
  changes: `buy~ bought sell~ sold take~ took cost~ slide~ slid slip~ drop~ push~ press~ place~ put~ set~ lay~ laid
    leave~ count~ vanish~ disappear~ sweep~ scoop~ steal~ stole add~ burn~ use~ richer poorer the_poorer lighter heavier
    买了 买下了 卖了 换 交 收 掏 摸出 搜出 拿出 拿到 拿走 数出 偷 丢 扔 放 推 拍 扫 掉 少了 多了`,
  moves: "into onto across go~_into land~_in fall~_into clink~ tumble~ 进 落在",
  undergoes: "take~ took lose~ lost suffer~ regain~ recover~ 受到 失去 损失 挨 吃 扣 掉",
  sign: "+ - plus minus and_add 加 加上",
  is: "is are was were 's 're at of with : = | / show~ says read~ stand~ sit~ total~ get~ got make~ 是 在 得 共 达",
  sums: "= total~ come~_to come~_in end~_up 总计 合计 总值 显示",
  to: "to down_to → become~ -> ➜ 到 至 为 成 变成 来到 归 降 跌 升",
  from: "from 从 由",
  /** These make a price, an offer, a rule or a possibility of the verb or the number that they govern. */
  supposes: `would could might may will can cannot must should 'll 'd need~ require~ want~ ask~ offer~ hold~_out
    hold~_up demand~ promise~ owe~ cost~ price~ sell~ charge~ bet~ wager~ haggle~ willing refuse~ have_to has_to do_you
    anyone each every passive bonus modifier 需 须 要 得花 得付 可以 可能 可得 能 会 至少 少说 愿 想 请 价 售 卖 值 欠
    差 赌 押 悬赏 承诺 答应 每 被动 加值 调整值`,
  /** These do the same from just before or just after the number. */
  bounds: `than least under_a on_a drop~_below fall~_below worth missing or_more or_less or_higher or_lower or_better
    or_below would apiece each every per a_night a_day a_head a_round to_pay left_to_pay short short_of below_your
    chance 以上 以下 或 就能 就可 就会 就够 就行 才能 才够 才行 时会 时就 可以 即可`,
  /** A condition, a rule, a memory or a question covers every clause since the last word that joins statements. */
  condition: `if ,_if unless ,_unless whenever should_you anyone_who whoever each_round each_turn every_round for_each
    for_every remember~_that ago last_week ? 事成 如果 假如 若 要是 一旦 万一 只要 除非 的话 当年 吗`,
  joins: ",_and ,_but ; ? 但 却",
  denies: "not n't can't won't never 不 没 不用 不必",
  sees: "see~ saw find~ found spot~ notice~ eye~ read~ hear~ guess~ think~ reckon~ suggest~ 看 见 发现 找到 听 说",
  hidden: "secret hidden screen 暗骰 暗中 幕后 秘密",
  past: `had was were rolled took paid gave lost began started came_in earlier before yesterday this_morning last_night
    said 原本 原先 原来 本来 之前 先前 刚才 早上 今早 昨 上次`,
  together: "between_you between_them together combined pool~ party 你们 两人 加起来 合起来 凑",
  maximum: "max maximum 上限 最大",
  a: "a an 一个 一名 一位 有人",
  the: "the those these his her their 那 这 邻桌 隔壁 旁边",
  your: "your that this",
  of: "of 's 的",
  /** These follow a number without being what it counts, and may lead to its unit: "19 on the die". */
  links: "of on for in into onto after across off toward without again let~ 让 替 帮 的 和 与 通过 进 里面 上 买",
  /** What follows is a difficulty, a margin or an hour. */
  compares: "against vs vs. by beat~ short_of above below leave~_at 对 超过 高于 低于",
  pause: ", ,_and ,_but ; . ! ( ) [ ] — – · … 。 、 【 】 and but while as as_if so which when until then 但 而 却 并",
  /** The audit looks for the rest. */
  trades: "pay~ paid buy~ bought 付 买了 买下 结账",
  figurative: "? like nearly almost attention heed wind cold heat light smell fear words 差点 险些 风 光",
  suffers: "is are 're gets 被 受伤 负伤",
  wounds: `bite~ bit bitten stab~ slash~ slice~ cut~ pierce~ scorch~ sear~ wound~ injure~ maul~ gash~ hit~ strike~
    struck rake~ sink~ sank smash~_into buries_itself 咬 砍 刺 割 划 抓伤 射中 击中 打中 受伤 负伤`,
  body: `arm~ forearm leg~ shoulder~ side rib~ thigh ankle calf knee wrist flesh chest hand cheek belly neck throat 手
    臂 肩 腿 脚 踝 胸 背 腹 腰 脸`,
  /** These are skipped, so that "you now have only 5 points of health" reads as "you have 5 health". */
  filler: `just now still about mere all full whole more another even some grand current point~ points_of piece~
    pieces_of down up out over back be been 点 枚 个 块 滴 了 着 著 出 只 仅 还 已 已经 现 现在 目前 当前 如今 总 一共
    仍 仍然 也 又 就 才 里 下 自己 整整 足足 不过 不得不 要害 不禁 其实 技能 能力 机会 一下 一次 随身 穿刺 挥砍`,
};
