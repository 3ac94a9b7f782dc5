import type { Filter } from '../../shared/contract/browse.ts';
import { isJoiningWord, piecesOf, textOf } from '../../shared/searchText/pieces.ts';
import type { Db } from './db.ts';
import { type Condition, isSelectedBy, type KnownSets } from './idSets.ts';
import { refreshTextIndex, toMatchExpression, toWholeWords } from './textIndex.ts';

/**
 * A filter's words as SQL about a row named `photos`. A date or a keyword finds what it means and also what it spells,
 * so `2014` is both a year and the number in `IMG_2014`.
 */
export function textCondition(
  db: Db,
  { text = '', terms = [] }: Filter,
  conditionOf: (part: Filter) => Condition,
  known?: KnownSets,
): Condition {
  const pieces = piecesOf(text).filter((piece, index, all) => !isJoiningWord(piece) || index === all.length - 1);
  if (pieces.length + terms.length > 0) refreshTextIndex(db);
  const params: Condition['params'] = {};
  function matches(name: string, expression: string): string {
    const query = { sql: 'SELECT rowid FROM text_index WHERE text_index MATCH @expression', params: { expression } };
    const found = isSelectedBy(db, name, query, known);
    Object.assign(params, found.params);
    return found.sql;
  }

  const clauses = pieces.flatMap(({ text: spelt, part }, index) => {
    if (!part) return [];
    const meant = conditionOf(part);
    const prefix = `piece${index}_`;
    for (const [name, value] of Object.entries(meant.params)) params[prefix + name] = value;
    return `(${meant.sql.replaceAll('@', `@${prefix}`)} OR ${matches(prefix, toMatchExpression(spelt))})`;
  });
  const plain = textOf(pieces.filter(({ part }) => !part));
  const expressions = [...(plain ? [toMatchExpression(plain)] : []), ...terms.map(toWholeWords)];
  if (expressions.length > 0) clauses.push(matches('words', expressions.join(' AND ')));
  return { sql: clauses.join(' AND '), params };
}
