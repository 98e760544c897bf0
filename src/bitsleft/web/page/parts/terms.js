// The page's own terms. Each is a button that opens its meaning beside it.

import { h } from "../core/dom.js";
import { inPalette } from "./tiles.js";

const MEANINGS = {
  bits: `Bits measure how much is still unknown. Each one doubles the words in play, so 8 equally
    likely words are 3 bits, and an unlikely word adds little. A guess's bits are those that its colours take away, on average.`,
  words: `The words that fit all your clues and could be the answer. Some may be very unlikely.`,
  chance: `How likely the word is to be the answer, given your clues. With several boards, how
    likely it is to solve one.`,
  expected: `How many guesses you need from here on average, counting this one, if you follow the
    advice after it. Fewer is better.`,
  risk: `How likely you are to run out of guesses if you play this word, and follow the advice
    after it.`,
  buckets: `The words that would give your guess the same colours make one bucket. A good guess
    makes many small buckets, so that its colours leave you few words.`,
  proven: `“Proven” means that a complete search found nothing better, among familiar words if you
    keep to those. Early in a game there are too many ways to play to try them all, and you get the
    best one found, or an estimate.`,
  par: `The guesses that the best play needs on average. It is the score to expect before any word
    is played.`,
  loss: `How many guesses your word gave away on average, beside the best one. It is judged before
    the colours show, so luck has no part in it. 0 is perfect.`,
  luck: `How many guesses the colours saved you, beside what your word gets on average. Above 0 you
    were lucky, and below it unlucky.`,
  skill: `How good your words were, judged before their colours showed. The best word gets 99. A
    slower one gets less, and one that risked losing far less. Not knowing the past answers is not held against you.`,
  fortune: `How kind the colours were to you over the whole game. 50 is average, and 90 is
    luckier than about 90 games in 100.`,
  mean: `The guesses that a game takes on average.`,
  total: `The guesses that it takes to find every answer once, all added up.`,
  advantage: `The guesses a game that a player saves against the others, on the same puzzles.`,
  margin: `How far the figure may be off by chance alone. It is seldom off by more than twice this.`,
};

const idOf = (name) => `meaning-of-${name}`;

/** Return a term, shown as `label`. */
export function term(name, label = name) {
  const onclick = ({ currentTarget }) => {
    const { left, bottom } = currentTarget.getBoundingClientRect();
    const { style } = document.getElementById(idOf(name));
    style.setProperty("--left", `${left}px`);
    style.setProperty("--top", `${bottom + scrollY}px`);
  };
  const attributes = { popovertarget: idOf(name), "aria-describedby": idOf(name), onclick };
  return h("button.term", { type: "button", ...attributes }, label);
}

/** Return the meanings, hidden until their terms are pressed. */
export function meanings() {
  const ontoggle = ({ target }) => target.scrollIntoView({ block: "nearest" });
  return Object.entries(MEANINGS).map(([name, text]) =>
    h("p.meaning", { id: idOf(name), popover: "auto", role: "note", ontoggle }, inPalette(text)),
  );
}
