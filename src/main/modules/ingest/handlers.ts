import { existsSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { type IncomingShot, type ingestCalls, ingestChoices } from '../../../shared/contract/ingest.ts';
import { kindOfType } from '../../../shared/fileTypes.ts';
import { listRoots } from '../../library/folders.ts';
import { countLastImport } from '../../library/imports.ts';
import { readSetting } from '../../library/settings.ts';
import { isInside } from '../../library/subpaths.ts';
import { typeOfName } from '../../media/fileNames.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { folders } from '../folders/index.ts';
import { findCards } from './cards.ts';
import { historyOf, isWatched, nameShots, nearestExisting, problemsOf, withRealPaths } from './choices.ts';
import { runImport } from './run.ts';
import { bytesOf, extensionsOf, filesOf } from './shots.ts';
import { keyOf, lastSurvey, type SurveyedShot, surveySource } from './survey.ts';

function describe(shot: SurveyedShot): IncomingShot {
  const [cover] = shot.fresh;
  const files = filesOf(shot.fresh);
  const others = files.filter((file) => file !== cover).toReversed();
  return {
    key: keyOf(shot),
    name: basename(cover.path),
    kind: kindOfType[typeOfName(cover.path) ?? 'jpeg'],
    companions: extensionsOf(others.map(({ path }) => path)),
    takenAt: shot.takenAt,
    bytes: bytesOf(files),
    history: historyOf(shot)?.state,
  };
}

async function freeBytesAt(folder: string): Promise<number | undefined> {
  const drive = await statfs(nearestExisting(folder)).catch(() => undefined);
  return drive?.blocks ? drive.bavail * drive.bsize : undefined;
}

export function ingestHandlers(context: EngineContext): HandlersOf<typeof ingestCalls> {
  const { db } = context;
  const ofFolders = async () => (await folders.handlers())(context);
  /** Its real path, or else an error that says why it cannot be opened. */
  const opened = async (path: string) => (await (await ofFolders())['folders.browse']({ path })).path;

  return {
    async 'ingest.suggest'() {
      const cards = await findCards();
      const watched = listRoots(db).find(({ online, path }) => online && !cards.some((card) => isInside(card, path)));
      const to =
        watched?.path ?? (await (await ofFolders())['folders.suggest']({})).path ?? join(homedir(), 'Pictures');
      return { cards, choices: readSetting(db, 'importChoices') ?? ingestChoices.parse({ to }) };
    },

    async 'ingest.survey'(input, task) {
      const { source, shots, otherFiles, failures } = await surveySource(context, await opened(input.source), task);
      const fresh = shots.filter((shot) => shot.fresh.length > 0);
      const known = shots.length - fresh.length;
      return { shots: fresh.map(describe), known, isWatched: isWatched(db, source), otherFiles, failures };
    },

    async 'ingest.preview'(input) {
      const request = withRealPaths(input);
      const problems = problemsOf(context, request);
      // The window offers the last import's folders, and must not make them anew where their drives are away.
      for (const field of ['to', 'secondCopy'] as const) {
        const folder = request[field];
        if (folder && folder === readSetting(db, 'importChoices')?.[field] && !existsSync(folder))
          problems[field] ??= `${folder} cannot be found. Connect its drive, or choose another folder.`;
      }
      const freeBytes = await freeBytesAt(request.to);
      const survey = context.shared(lastSurvey).current;
      if (problems.pattern || problems.rename || survey?.source !== request.source)
        return { problems, examples: [], freeBytes };

      const { named, problems: ofNames } = nameShots(survey, request);
      const ends =
        Object.keys(ofNames).length > 0 ? [] : named.filter((_, index) => index === 0 || index === named.length - 1);
      const examples = ends.map(({ shot, subpath }) => subpath + shot.fresh[0].ending);
      return { problems: { ...problems, ...ofNames }, examples, freeBytes };
    },

    'ingest.run': async (input, task) =>
      runImport(context, withRealPaths({ ...input, source: await opened(input.source) }), task),

    'ingest.last': () => ({ files: countLastImport(db) }),
  };
}
