import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { Client } from '../../../../shared/contract/index.ts';
import {
  COLOUR_LABELS,
  CORRECTED_FIELDS,
  type CorrectedField,
  FIELD_NAMES,
  type Parsed,
  parsePosition,
  parseShift,
  trackSizeError,
} from '../../../../shared/corrections.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import { placeLabel } from '../../../../shared/places.ts';
import { counted } from '../../../../shared/plural.ts';
import { reasonFor } from '../../../../shared/reasons.ts';
import type { CommandContext } from '../context.ts';
import { findPhotos } from '../lookup.ts';
import { changeReport } from '../reports.ts';
import { absolutePath, many, manyOf, photosArgument } from '../values.ts';

const checked =
  <Value>(parse: (text: string) => Parsed<Value>) =>
  (text: string): Value => {
    const parsed = parse(text);
    if (parsed.error === undefined) return parsed.value;
    throw new InvalidArgumentError(parsed.error);
  };

const LABELS = `${COLOUR_LABELS.join(', ').toLowerCase()} or none`;

const isNone = (text: string) => text === '' || text.toLowerCase() === 'none';

function parseAngle(text: string): 90 | 180 | 270 {
  const angle = ((Number(text) % 360) + 360) % 360;
  if (angle === 90 || angle === 180 || angle === 270) return angle;
  throw new InvalidArgumentError('Give 90, 180 or 270, or -90 to turn left.');
}

function parseLabel(text: string): string {
  if (isNone(text) || COLOUR_LABELS.some((colour) => colour.toLowerCase() === text.toLowerCase())) return text;
  throw new InvalidArgumentError(`Give ${LABELS}.`);
}

/** `all`, or fields by the names that people know. */
const REVERTIBLE = ['all', ...Object.values(FIELD_NAMES)];
const fieldsNamed = (names: string[]): CorrectedField[] =>
  CORRECTED_FIELDS.filter((field) => names.includes('all') || names.includes(FIELD_NAMES[field]));

async function findTown(engine: Client, text: string) {
  const [town] = await engine.call('places.search', { text });
  if (!town) throw new TesseraError('not-found', `No town is named “${text}”. Give its position with --gps.`);
  return town;
}

async function readTrack(path: string) {
  try {
    const error = trackSizeError((await stat(path)).size);
    if (error) throw new TesseraError('too-large', error);
    return { name: basename(path), text: await readFile(path, 'utf8') };
  } catch (error) {
    throw new TesseraError('unreadable', `${path}: ${reasonFor(error)}`);
  }
}

export function addEditCommand(program: Command, { answer }: CommandContext): void {
  const places = ['gps', 'place', 'gpx', 'nearby'];
  const others = ['date', 'shift', 'rotate', 'flip', 'title', 'caption', 'creator', 'copyright', 'label', 'revert'];
  const besides = (own: string, names: string[]) => names.filter((name) => name !== own);
  program
    .command('edit')
    .description('correct photos, without touching their files; an empty text takes the file’s away')
    .addArgument(photosArgument())
    .option('--date <date>', '1985, 1985-06, 1985-06-01 or 1985-06-01T14:03')
    .option('--shift <±h:mm>', 'put the camera’s clock right: +1:30, -0:00:45 or "+365d 2:00"', checked(parseShift))
    .addOption(
      new Option('--gps <lat,lon>', 'in degrees north and east; "none" removes the place')
        .argParser((text) => (isNone(text) ? ('none' as const) : checked(parsePosition)(text)))
        .conflicts(besides('gps', places)),
    )
    .option('--place <town>', 'the position of a town, such as "Paris, Texas"')
    .addOption(
      new Option('--gpx <file>', 'take positions from a track, by time; may be repeated')
        .argParser(many(absolutePath))
        .conflicts(besides('gpx', [...places, ...others])),
    )
    .option('--zone <±hh:mm>', 'with --gpx: the camera’s time zone (default: as recorded, or else the track’s)')
    .option('--replace', 'with --gpx: also place photos that have a position')
    .addOption(
      new Option('--nearby', 'take the position of a photo taken minutes apart, where there is none').conflicts(
        besides('nearby', [...places, ...others]),
      ),
    )
    .option('--rotate <degrees>', 'turn clockwise by 90, 180 or 270', parseAngle)
    .addOption(new Option('--flip <direction>', 'mirror, after any turn').choices(['horizontal', 'vertical'] as const))
    .option('--title <text>', 'set the title')
    .option('--caption <text>', 'set the caption')
    .option('--creator <text>', 'set the creator')
    .option('--copyright <text>', 'set the copyright')
    .option('--label <colour>', LABELS, parseLabel)
    .option('--revert <fields>', `back to what the file says: ${REVERTIBLE.join(', ')}`, manyOf(REVERTIBLE))
    .action(
      answer(async (engine, paths, options) => {
        const { gpx, zone, replace, nearby, place, gps, label, revert, ...values } = options;
        if (Object.keys(options).length === 0)
          throw new TesseraError('invalid-input', 'Say what to change. See "tessera edit --help".');
        if (!gpx && (zone !== undefined || replace))
          throw new TesseraError('invalid-input', '--zone and --replace go with --gpx.');
        const ids = await findPhotos(engine, paths);
        if (nearby) return changeReport(await engine.call('photos.takeOfferedPositions', { ids }));
        if (gpx) {
          const tracks = await Promise.all(gpx.map(readTrack));
          const match = await engine.call('photos.placeByTrack', { ids, tracks, zone, replace });
          const kept = replace ? 0 : match.alreadyPlaced;
          const notes = [
            kept > 0 && `${counted(kept)} had a position already: --replace changes it`,
            match.offTrack > 0 && `${counted(match.offTrack)} not taken along the track`,
          ].filter((note) => typeof note === 'string');
          const report = changeReport(match);
          return { ...report, lines: () => [...report.lines(), ...notes] };
        }
        const town = place === undefined ? undefined : await findTown(engine, place);
        const report = changeReport(
          await engine.call('photos.correct', {
            ids,
            ...values,
            gps: town ? { lat: town.lat, lon: town.lon } : gps === 'none' ? null : gps,
            label: label !== undefined && isNone(label) ? null : label,
            revert: revert && fieldsNamed(revert),
          }),
        );
        return { ...report, lines: () => [...report.lines(), ...(town ? [placeLabel(town)] : [])] };
      }),
    );
}
