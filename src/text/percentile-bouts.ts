import { pattern, text, type Words } from "./language.js";

/** An immediate bout is played out among others. A summary is told afterwards, by someone who was alone. */
export const BOUTS = {
  immediate: [
    text(
      "You count something aloud, and start again if anyone speaks.",
      "你出聲數著某樣東西，一有人說話就從頭數起。",
      "你出声数着某样东西，一有人说话就从头数起。",
    ),
    text(
      "Your knees lock. You stand where you are and stare.",
      "你的膝蓋僵住了，只能站在原地瞪著眼。",
      "你的膝盖僵住了，只能站在原地瞪着眼。",
    ),
    text(
      "You must be behind a shut door, and it does not matter which.",
      "你非得躲到一扇關上的門後面不可，哪一扇都好。",
      "你非得躲到一扇关上的门后面不可，哪一扇都好。",
    ),
    text(
      "Light is how it finds you. You put out every one in reach.",
      "它是循著光找來的。你弄熄搆得到的每一盞燈。",
      "它是循着光找来的。你弄灭够得到的每一盏灯。",
    ),
    text(
      "A companion's face is slightly wrong. You will not let them near.",
      "有個同伴的臉不太對勁，你不准那個人靠近。",
      "有个同伴的脸不太对劲，你不准那个人靠近。",
    ),
    text(
      "Something is on your skin. You drop what you hold, and scrub.",
      "有東西沾在皮膚上。你丟下手裡的一切，拚命地搓。",
      "有东西沾在皮肤上。你丢下手里的一切，拼命地搓。",
    ),
    text(
      "You insist that nothing is wrong. You tidy up, and make polite conversation.",
      "你堅稱什麼事都沒有，動手收拾四周，客客氣氣地聊起家常。",
      "你坚称什么事都没有，动手收拾四周，客客气气地聊起家常。",
    ),
    text(
      "You repeat each thing that you hear, in the speaker's own tone.",
      "聽到什麼，你就用同樣的語氣複誦一遍。",
      "听到什么，你就用同样的语气复述一遍。",
    ),
    text(
      "It is your fault. You confess old wrongs at the top of your voice.",
      "都是你害的。你扯開嗓子，招認從前做過的虧心事。",
      "都是你害的。你扯开嗓子，招认从前做过的亏心事。",
    ),
    text(
      "You need a closer look, and walk towards it with your hand out.",
      "你想看得更清楚，伸著手一步步朝它走去。",
      "你想看得更清楚，伸着手一步步朝它走去。",
    ),
  ],
  summary: [
    text(
      "You come to at the water's edge, with your shoes set neatly beside you.",
      "你在水邊回過神來，鞋子整整齊齊地擺在身旁。",
      "你在水边回过神来，鞋子整整齐齐地摆在身旁。",
    ),
    text(
      "You have filled a notebook with one sentence, in another's handwriting.",
      "你把同一句話寫滿了整本簿子，筆跡卻不是你的。",
      "你把同一句话写满了整个本子，笔迹却不是你的。",
    ),
    text(
      "You wake inside a cupboard that you have nailed shut.",
      "你在櫃子裡醒來，櫃門是你從裡面釘死的。",
      "你在柜子里醒来，柜门是你从里面钉死的。",
    ),
    text(
      "Strangers are feeding you, and call you by a name that you gave them.",
      "一戶陌生人家正招呼你吃飯，喊著你報給他們的假名。",
      "一户陌生人家正招呼你吃饭，喊着你报给他们的假名。",
    ),
    text(
      "Your nails are packed with earth. You buried something of yours.",
      "你的指甲縫塞滿泥土。你把自己的某樣東西埋掉了。",
      "你的指甲缝塞满泥土。你把自己的某样东西埋掉了。",
    ),
    text(
      "You have posted several letters, and cannot recall to whom.",
      "你寄出了好幾封信，卻想不起是寄給誰。",
      "你寄出了好几封信，却想不起是寄给谁。",
    ),
    text(
      "A conductor shakes you at the end of the line. You hold six tickets.",
      "車掌在終點站把你搖醒，你手裡捏著六張車票。",
      "售票员在终点站把你摇醒，你手里捏着六张车票。",
    ),
    text(
      "Every mirror in the house is covered, and your knuckles are cut.",
      "屋裡每面鏡子都被蒙了起來，你的指節上全是割痕。",
      "屋里每面镜子都被蒙了起来，你的指节上全是割痕。",
    ),
    text(
      "You have no voice left. The neighbours say that you sang throughout.",
      "你的嗓子全啞了。鄰居說你從頭到尾都在唱歌。",
      "你的嗓子全哑了。邻居说你从头到尾都在唱歌。",
    ),
    text(
      "You are back where it happened, and have laid a meal for two.",
      "你回到了出事的地方，還擺好了兩副碗筷。",
      "你回到了出事的地方，还摆好了两副碗筷。",
    ),
  ],
};

export const boutText = {
  title: {
    immediate: text("bout of madness", "瘋狂發作：即時症狀", "疯狂发作：即时症状"),
    summary: text("bout of madness, told afterwards", "瘋狂發作：總結症狀", "疯狂发作：总结症状"),
  },
  drawn: {
    immediate: pattern<[Words, Words, Words]>(
      "🌀 {0}{1} (rounds: {2})",
      "🌀 {0}{1}（持續 {2} 輪）",
      "🌀 {0}{1}（持续 {2} 轮）",
    ),
    summary: pattern<[Words, Words, Words]>(
      "🌀 {0}{1} (hours lost: {2})",
      "🌀 {0}{1}（過了 {2} 小時）",
      "🌀 {0}{1}（过了 {2} 小时）",
    ),
  },
};
