// Tells whether a goal that the person types asks for what a saved recipe does.

export interface RecipeName {
  file: string;
  name: string;
  /** The defaults of its inputs. A name that was a goal has them in it, and the next goal has others. */
  defaults: string[];
}

const FILLERS = new Set(
  'a an the my our this that to of for in on at with and please me it 좀 줘 주세요 해 해줘 해주세요 줄래 그리고'.split(
    ' ',
  ),
);
const ENGLISH_ENDING = /(?<=\p{L}{3})(ing|ed|es|s|e)$/u;
const KOREAN_ENDING = /(?<=[가-힣])(해줘|해주세요|주세요|하기|에서|으로|줘|기|을|를|에|와|과)$/;
/** How much of a name the goal must have, and how much of the goal the name. */
const LEAST = { ofName: 0.75, ofGoal: 0.4 };

const wordsOf = (text: string): string[] =>
  (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
    .filter((word) => !FILLERS.has(word))
    .map((word) => word.replace(ENGLISH_ENDING, '').replace(KOREAN_ENDING, ''));

/** Korean joins its endings to a word, so there a word may be the start of the other. */
const isAlike = (a: string, b: string): boolean =>
  a === b || (/^[가-힣]+$/.test(a + b) && (a.startsWith(b) || b.startsWith(a)));

export function matchingRecipe(goal: string, recipes: RecipeName[]): RecipeName | undefined {
  const asked = wordsOf(goal);
  const scored = recipes.map((recipe) => {
    const [all, data] = [wordsOf(recipe.name), recipe.defaults.flatMap(wordsOf)];
    const lasting = all.filter((word) => !data.some((other) => isAlike(word, other)));
    const named = lasting.length > 1 ? lasting : all;
    const ofName = named.filter((word) => asked.some((other) => isAlike(word, other))).length / named.length;
    const explained = asked.filter((word) => all.some((other) => isAlike(word, other))).length;
    const ofGoal = (explained + (all.length - named.length)) / asked.length;
    return { recipe, score: ofName >= LEAST.ofName && ofGoal >= LEAST.ofGoal ? ofName + explained / asked.length : 0 };
  });
  return scored.filter(({ score }) => score > 0).toSorted((a, b) => b.score - a.score)[0]?.recipe;
}
