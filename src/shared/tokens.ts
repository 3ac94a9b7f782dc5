// Words as searches compare them, whatever their case and accents.

/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ł: 'l',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
};
/** Scripts written without spaces, and emoji, count a character as a token; `IMG2682` is two. */
const SINGLE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{So}]`;
/** Korean joins words into compounds. A syllable stays taken apart into its letters, so that a half-typed one is found. */
const SYLLABLE = String.raw`[\u1100-\u115F][\u1160-\u11FF]*`;
const TOKEN = new RegExp(String.raw`${SINGLE}|${SYLLABLE}|\p{N}+|[\p{L}--${SINGLE}--[\u1100-\u115F]]+`, 'gv');

export function tokensOf(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[ßæœøđðłþıς]/g, (letter) => PLAIN[letter]);
  return folded.match(TOKEN) ?? [];
}

/** Each token follows a space, so that finding ` york` finds the start of a word. */
export const keyOf = (text: string) => ` ${tokensOf(text).join(' ')}`;
