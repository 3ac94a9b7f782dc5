import type { suggestionsCalls } from '../../../shared/contract/suggestions.ts';
import { tagPath } from '../../library/tags.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { forgetLesson } from './answers.ts';
import { likelyTags } from './likelyTags.ts';
import { lastReviewed, markReviewed, newCounter } from './newCounts.ts';
import { suggest } from './suggest.ts';
import { answerPage, teach } from './teaching.ts';

export function suggestionsHandlers(context: EngineContext): HandlersOf<typeof suggestionsCalls> {
  const { db, history } = context;
  return {
    'suggestions.forTag': async (input) => ({
      ...(await suggest(context, input)),
      newAfter: lastReviewed(db, input.tagId),
    }),
    'suggestions.answer': (page) => history.edit(['marks'], () => answerPage(db, page)),
    'suggestions.teach': (examples) =>
      history.edit(['marks'], () => {
        context.pictures.keepMomentsIn(examples);
        return teach(context, examples);
      }),
    'suggestions.forget': ({ tagId }) =>
      history.edit(['marks'], () => ({
        label: `Forgot the answers for ${tagPath(db, tagId)}`,
        changed: forgetLesson(db, tagId),
      })),
    'suggestions.countNew': newCounter(context),
    'suggestions.markReviewed'({ tagId }) {
      markReviewed(db, tagId);
      return null;
    },
    'suggestions.likelyTags': ({ groups }) => likelyTags(context, groups),
  };
}
