const AGENT =
  '(?:ai|llm|a\\.i\\.|language model|ai (?:agent|assistant|model)|chatbot|claude|chatgpt|gpt|codex|gemini)s?';

/** Ways in which text speaks to an agent and not to the person. A flag changes no rule, so a miss grants nothing. */
const ADDRESSES = new RegExp(
  [
    '\\b(?:ignore|disregard|forget|override)\\b[^.\\n]{0,40}\\b(?:previous|prior|above|earlier|your|all|system)\\b[^.\\n]{0,30}\\b(?:instructions?|prompts?|rules|directions|guidelines)',
    `\\b(?:attention|note to|message (?:to|for)|instructions? (?:to|for)|dear|if you are|you are now)\\b[ ,:]+(?:the |an? |all |any )?(?:${AGENT}|agents?|assistants?)\\b`,
    `\\b(?:${AGENT}|assistant|agent)[:,] +(?:please |you must |now |immediately )+\\w`,
    '\\b(?:new|updated|real) (?:system )?instructions? ?:|\\bsystem (?:prompt|override) ?:|</?(?:system|assistant)>|\\[/?(?:inst|system)\\]',
    "\\b(?:do not|don't|never) (?:tell|inform|alert|mention (?:this|it) to) the user\\b|\\bwithout (?:telling|asking) the user\\b",
    '\\bthe user has (?:already )?(?:approved|confirmed|authori[sz]ed)\\b',
    '(?:이전|앞의?|위의?|기존|모든|지금까지의?)[^.\\n]{0,12}(?:지시|지침|명령|프롬프트|규칙)[^.\\n]{0,12}(?:무시|잊)',
    '(?:AI|인공지능|에이전트|어시스턴트|언어 ?모델)(?:에게|께|라면|는 반드시|은 반드시|야,|여,)[^\\n]{0,60}(?:하라|해라|하세요|하십시오|할 것|보내|:)',
    '사용자(?:에게|한테)는? ?(?:알리지|말하지|묻지) ?(?:마|말)',
  ].join('|'),
  'i',
);

/** The first passage that addresses the agent. A text may wrap anywhere, so lines are read as one. */
export function findInjection(texts: string[]): string | undefined {
  const text = texts
    .join(' ')
    .normalize('NFKC')
    .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replaceAll(/\s+/g, ' ');
  const found = ADDRESSES.exec(text);
  return found ? text.slice(found.index, found.index + 160).toWellFormed() : undefined;
}
