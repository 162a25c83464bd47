// Spaces separate entries, _ joins the words of a phrase, and ~ stands for a regular English ending. Chinese is listed
// in Simplified characters, to which all text is converted.

/** Kinds of coin, resources and stats are units too, and come from the campaign. */
export const UNITS = {
  hp: "hp hit_point~ health life_point~ vitality damage heal~ ❤ 💔 生命 生命值 血 血量 血条 体力 体力值 伤害",
  dice: `roll~ die dice nat natural check checks save saving_throw initiative attack to_hit critical success fail~
    miss misses come~_up land~_on settle~_on result scores perception stealth athletics acrobatics insight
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
  changes: `pay~ paid buy~ bought hand~ give~ gave take~ took lose~ lost spend~ spent cost~ gain~ earn~ receive~
    collect~ pocket~ accept~ slide~ slid slip~ toss~ drop~ push~ press~ place~ put~ set~ lay~ leave~ count~ vanish~
    sweep~ steal~ stole win~ won part~_with change~_hands add~ deal~ dealt suffer~ heal~ regain~ recover~ restore~
    drain~ burn~ use~ expend~ damage richer poorer lighter heavier 买了 付 换 给 递 交 收 收下 掏 拿出 拿到 拿走 数出
    塞 花 赚 赢 输 偷 丢 扔 放 推 拍 扫 获得 得到 接过 失去 损失 扣 掉 减 少了 多了 受到 承受 造成 恢复 回复 回了 回升
    治疗 消耗 伤害`,
  undergoes: "take~ took lose~ lost suffer~ regain~ recover~ 受到 失去 损失 挨 吃 扣 掉",
  sign: "+ - plus minus 加 加上",
  is: "is are was were 's 're at of with : = | / show~ says read~ stand~ sit~ total~ get~ got make~ 是 在 得 共 达 显示",
  sums: "= total~ come~_to come~_in end~_up 总计 合计 总值",
  to: "to down_to → become~ -> ➜ 到 至 为 成 变成 来到 归 降 跌 升",
  from: "from 从 由",
  /** The number is a price, an offer, a rule or a possibility. A threshold shows that after the number. */
  supposes: `would could might may will can must 'll 'd need~ require~ want~ ask~ offer~ hold~_out hold~_up demand~
    promise~ owe~ cost~ price~ worth sell~ charge~ bet~ wager~ have_to has_to do_you than least below under_a ago
    remember~ missing passive bonus modifier 需 须 要 得花 得付 可以 可能 可得 能 会 至少 愿 想 请 价 售 卖 值 欠 差
    赌 押 悬赏 承诺 答应 当年 被动 加值 调整值`,
  threshold: `or_more or_less or_higher or_lower or_better would apiece each per a_night a_day a_head to_pay short
    below ago last_week chance ? 以上 以下 或 时 就 才 可以 即可 吗`,
  condition: `if unless when_you whenever should anyone whoever anything each every 事成 如果 假如 若 要是 一旦 万一
    只要 除非 每`,
  instructs: "roll make on",
  denies: "not n't can't won't never 不 没",
  sees: "see~ saw find~ found spot~ notice~ eye~ read~ hear~ guess~ 看 见 发现 找到 听",
  hidden: "secret hidden screen 暗骰 暗中 幕后 秘密",
  past: "had was were rolled took paid gave lost began earlier before yesterday said 原本 原先 本来 之前 先前 刚才 昨 上次",
  maximum: "max maximum 上限 最大",
  a: "a an 一个",
  the: "the those these his her their 那 这",
  your: "your that this",
  of: "of 's 的",
  /** These follow a number without being what it counts, and may lead to its unit: "19 on the die". */
  links: "of on for in into onto after across off toward without again 的 和 与 通过 进 里面 上",
  /** What follows is a difficulty or a margin. */
  compares: "against vs vs. by beat~ short_of above below 对 超过 高于 低于",
  pause: ", ; . ! ( ) [ ] — – · … 。 、 【 】 and but while as so which when until then 但 而 却 并",
  /** The audit looks for the rest. */
  trades: "pay~ paid buy~ bought 付 买了 买下 结账",
  collects: "pocket~ accept~ change~_hands 收下",
  figurative: "? like nearly almost attention heed wind cold heat light smell fear words 差点 险些 风 光",
  suffers: "is are 're gets 被 受伤 负伤",
  wounds: `bite~ bit bitten stab~ slash~ slice~ cut~ pierce~ scorch~ sear~ wound~ injure~ maul~ gash~ hit~ strike~
    struck rake~ sink~ sank smash~_into buries_itself 咬 砍 刺 割 划 抓伤 射中 击中 打中 受伤 负伤`,
  body: `arm~ forearm leg~ shoulder~ side rib~ thigh ankle calf knee wrist flesh chest hand cheek belly neck throat 手
    臂 肩 腿 脚 踝 胸 背 腹 腰 脸`,
  /** These are skipped, so that "you now have only 5 points of health" reads as "you have 5 health". */
  filler: `just now still about mere all full whole more another even some grand current point~ points_of piece~
    pieces_of down up out over back been 点 枚 个 块 滴 了 着 著 出 只 仅 还 已 已经 现 现在 目前 当前 如今 总 一共 仍
    仍然 也 又 里 下 自己 其实 整整 足足 不过 不禁 不错 毫不 技能 能力 机会 一下 一次 穿刺 挥砍 随身`,
};
