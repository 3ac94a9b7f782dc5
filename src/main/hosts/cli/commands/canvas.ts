import { type Command, InvalidArgumentError } from '@commander-js/extra-typings';
import { BAD_COLOUR, parseHex } from '../../../../shared/colours.ts';
import type { PhotoPart } from '../../../../shared/contract/canvas.ts';
import type { Rect } from '../../../../shared/contract/query.ts';
import { WHOLE } from '../../../../shared/regions.ts';
import type { CommandContext } from '../context.ts';
import { sourceOf } from '../examples.ts';
import { absolutePath, many, parseRect } from '../values.ts';
import { rankedCommand, runSearch, searchCommand } from './search.ts';

const COLOUR_HELP = `
Quote each colour, since # starts a comment in most shells. '#e6c81e=0.3' and
'#e6c81e=30%' ask for 30% of the photo. Colours without a share divide the rest.`;

const COMPOSE_HELP = `
dog.jpg@0.2,0.3,0.4,0.5=0,0.3,0.4,0.6 takes the first rectangle of dog.jpg and
looks for it at the second. Without the second, it may lie anywhere. A rectangle
is X,Y,W,H as fractions of the photo.`;

function parseColour(text: string): { colour: string; share?: number } {
  const [, hex, given] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  const colour = parseHex(hex);
  if (!colour) throw new InvalidArgumentError(BAD_COLOUR);
  if (given === undefined) return { colour };
  const share = given.endsWith('%') ? Number(given.slice(0, -1)) / 100 : Number(given);
  if (share > 0 && share <= 100) return { colour, share };
  throw new InvalidArgumentError(`Give a share above 0, as in ${colour}=0.3 or ${colour}=30%.`);
}

function parsePart(text: string): { path: string; rect: Rect; at?: Rect } {
  // A file's own name may hold an @, but then no comma follows it before the extension.
  const [, path = text, rect, at] = /^(.+)@([-\d.\s]*,[-\d.,\s]*)(?:=([^@/\\]*))?$/s.exec(text) ?? [];
  return { path: absolutePath(path), rect: rect ? parseRect(rect) : WHOLE, at: at === undefined ? at : parseRect(at) };
}

export function addCanvasCommands(program: Command, { answer }: CommandContext): void {
  rankedCommand(program, 'colour')
    .alias('color')
    .description('find photos in some colours')
    .argument('<colours...>', 'up to five, each as HEX or HEX=SHARE', many(parseColour))
    .addHelpText('after', COLOUR_HELP)
    .action(answer((engine, colours, options) => runSearch(engine, { kind: 'colour', query: { colours } }, options)));

  rankedCommand(program, 'sketch')
    .description('find photos laid out as an image is painted')
    .argument('<image>', 'its transparent parts do not count', absolutePath)
    .action(
      answer(async (engine, path, options) => {
        const parts = [await engine.call('canvas.readSketch', { path })];
        return runSearch(engine, { kind: 'canvas', query: { parts } }, options);
      }),
    );

  searchCommand(program, 'compose')
    .description('find photos that hold parts of several images')
    .argument('<parts...>', 'each as IMAGE@X,Y,W,H or IMAGE@X,Y,W,H=X,Y,W,H', many(parsePart))
    .addHelpText('after', COMPOSE_HELP)
    .action(
      answer(async (engine, given, options) => {
        const parts: PhotoPart[] = [];
        for (const { path, rect, at } of given) {
          parts.push({ source: await sourceOf(engine, path), rect, at: at ?? rect, anywhere: !at });
        }
        return runSearch(engine, { kind: 'canvas', query: { parts, features: options.features } }, options);
      }),
    );
}
