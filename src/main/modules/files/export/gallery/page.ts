// The gallery's page. It works from a disk and without scripts, and its policy forbids any request to another host.
import { createHash } from 'node:crypto';
import { basename } from 'node:path/posix';
import type { PhotoDetails } from '../../../../../shared/contract/browse.ts';
import { countedItems } from '../../../../../shared/plural.ts';
import { formatDuration } from '../../../../../shared/videoTime.ts';
import type { Disclosed } from '../../../../media/metadata/exportTags.ts';
import { html, Markup } from './markup.ts';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';

export interface GalleryItem
  extends Pick<Disclosed, 'place' | 'people'>,
    Pick<PhotoDetails, 'duration' | 'takenAt' | 'datePrecision' | 'title' | 'caption'> {
  /** Both from the page's folder. */
  file: string;
  thumbnail: string;
  aspect: number;
  isVideo: boolean;
  /** The user has chosen it for the header. */
  isCover: boolean;
  credit: string | null;
}

const POLICY = [
  "default-src 'none'",
  // Some browsers do not count a file beside the page as its own.
  "img-src 'self' file: data:",
  "media-src 'self' file:",
  "style-src 'unsafe-inline'",
  `script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`,
  "base-uri 'none'",
].join('; ');

const ICONS = {
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  close: 'M6 6l12 12M18 6L6 18',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  play: 'M8 5v14l11-7z',
};
const icon = (name: keyof typeof ICONS) =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

/** Fewer photos than this are all in view at once, where a cover would only repeat one. */
const MIN_ITEMS_FOR_COVER = 5;
const MAX_CREDITS = 5;

const urlOf = (path: string) => path.toWellFormed().split('/').map(encodeURIComponent).join('/');

const dateFormat = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });
const DATE_FORMATS = {
  year: dateFormat({ year: 'numeric' }),
  month: dateFormat({ year: 'numeric', month: 'long' }),
  day: dateFormat({ dateStyle: 'long' }),
};

/** As `1 – 3 June 2024`, and no finer than the vaguest date is known. A date that is only a guess is not shown. */
function daysOf(items: GalleryItem[]): string {
  const dated = items.filter(({ datePrecision }) => datePrecision !== 'guess');
  const days = dated.map(({ takenAt }) => Date.parse(takenAt.slice(0, 10))).filter(Number.isFinite);
  days.sort((a, b) => a - b);
  const vaguest = (['year', 'month'] as const).find((each) =>
    dated.some(({ datePrecision }) => datePrecision === each),
  );
  return days.length > 0 ? DATE_FORMATS[vaguest ?? 'day'].formatRange(days[0], days[days.length - 1]) : '';
}

const joined = (texts: (string | null | undefined)[], between: string) =>
  [...new Set(texts)].filter(Boolean).join(between);

function tile(item: GalleryItem): Markup {
  const { file, thumbnail, aspect, isVideo, duration, title, caption, place, people } = item;
  const facts = joined(
    [daysOf([item]), joined([place?.city ?? place?.region, place?.country], ', '), people.join(', ')],
    ' · ',
  );
  return html`
<li style="--aspect:${aspect.toFixed(3)}"><a href="${urlOf(file)}"${isVideo && html` data-video`}><img src="${urlOf(thumbnail)}" alt="${title ?? caption ?? basename(file)}" loading="lazy">${[
    title && html`<span class="title" dir="auto" aria-hidden="true">${title}</span>`,
    isVideo && html`<span class="length">${icon('play')}${formatDuration(duration ?? 0)}</span>`,
  ]}</a><template>${[
    title && html`<h2 dir="auto">${title}</h2>`,
    caption && html`<p dir="auto">${caption}</p>`,
    html`<small>${facts}</small>`,
  ]}</template></li>`;
}

export function galleryPage(title: string, items: GalleryItem[]): string {
  const count = countedItems(items.length, items.filter(({ isVideo }) => isVideo).length);
  const cover =
    items.find(({ isCover }) => isCover) ??
    (items.length >= MIN_ITEMS_FOR_COVER && items.find(({ aspect, isVideo }) => aspect > 1.2 && !isVideo));
  const credits = [...new Set(items.flatMap(({ credit }) => credit ?? []))].slice(0, MAX_CREDITS);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header${cover && html` class="cover"`}>
${cover && html`<img src="${urlOf(cover.isVideo ? cover.thumbnail : cover.file)}" alt="">`}
<h1 dir="auto">${title}</h1>
<p>${joined([daysOf(items), count.replaceAll(/(?<=\d) /g, '\u00a0')], ' · ')}</p>
</header>
<main><ul>${items.map(tile)}
</ul></main>
<footer>${credits.map((credit) => html`<p dir="auto">${credit}</p>`)}</footer>
<dialog aria-label="Viewer">
<div class="bar">
<span id="position" role="status"></span>
<a id="download" download aria-label="Download" title="Download">${icon('download')}</a>
<button id="close" aria-label="Close" title="Close" autofocus>${icon('close')}</button>
</div>
<div id="stage"></div>
<button id="previous" aria-label="Previous">${icon('previous')}</button>
<button id="next" aria-label="Next">${icon('next')}</button>
<div id="about"></div>
</dialog>
<script>${new Markup(SCRIPT)}</script>
</body>
</html>
`.text;
}
