// The libraries inside packages' binaries, which no package list names.
import type { LicenceNotice } from '../../src/shared/notices.ts';
import { read } from './packages.ts';

/** The copyleft libraries, whose source has to be on offer, and ImageMagick. */
const SOURCES: Record<string, string> = {
  cairo: 'https://gitlab.freedesktop.org/cairo/cairo',
  fribidi: 'https://github.com/fribidi/fribidi',
  glib: 'https://gitlab.gnome.org/GNOME/glib',
  ImageMagick: 'https://github.com/ImageMagick/ImageMagick',
  libde265: 'https://github.com/strukturag/libde265',
  libexif: 'https://github.com/libexif/libexif',
  libheif: 'https://github.com/strukturag/libheif',
  liblqr: 'https://github.com/carlobaldassi/liblqr',
  LibRaw: 'https://github.com/LibRaw/LibRaw',
  librsvg: 'https://gitlab.gnome.org/GNOME/librsvg',
  libvips: 'https://github.com/libvips/libvips',
  pango: 'https://gitlab.gnome.org/GNOME/pango',
  'proxy-libintl': 'https://github.com/frida/proxy-libintl',
};

/** The SPDX ids for the words that sharp's table uses. */
const SHARP_TERMS = Object.entries({
  'BSD-2-Clause': /BSD 2-Clause/,
  'BSD-3-Clause': /BSD 3-Clause|New BSD/,
  FTL: /freetype License/,
  'HPND-sell-variant': /fontconfig License/,
  IJG: /IJG License/,
  'LGPL-3.0-or-later': /LGPLv3/,
  'libpng-2.0': /libpng License/,
  libtiff: /libtiff License/,
  MIT: /MIT Licen[cs]e/,
  'MPL-1.1': /Mozilla Public License 1\.1/,
  'MPL-2.0': /Mozilla Public License 2\.0/,
  Zlib: /zlib License/,
});

/** sharp's binary packages give their libraries as a table in the README, with links to some of the licences. */
function insideLibvips(folder: string): LicenceNotice[] {
  const rows = [...read(folder, 'README.md').matchAll(/^\| ([a-z][\w-]*) +\| (.+?) *\|\r?$/gm)];
  if (rows.length === 0) return [];
  const versions = JSON.parse(read(folder, 'versions.json'));
  return rows.map(([, name, terms]) => ({
    name,
    version: versions[name.replace(/^lib/, '').replace('ultrahdr', 'uhdr')],
    licence: terms.replace(/\[(.+?)\]\(.+?\)/g, '$1'),
    source: SOURCES[name],
    text: [
      `Used under these terms: ${terms.replace(/\[(.+?)\]\((.+?)\)/g, '$1 <$2>')}`,
      name === 'freetype' && 'Portions of this software are copyright © The FreeType Project (www.freetype.org).',
      name === 'mozjpeg' && 'This software is based in part on the work of the Independent JPEG Group.',
      'The scripts that fetch its source and build it: https://github.com/lovell/sharp-libvips',
    ]
      .filter(Boolean)
      .join('\n'),
    standardLicences: SHARP_TERMS.filter(([, words]) => words.test(terms)).map(([id]) => id),
  }));
}

/** The names and licences of ImageMagick's LGPL delegates. The others are known by their texts alone. */
const LGPL_DELEGATES: Record<string, [name: string, licence: string]> = {
  de265: ['libde265', 'LGPL-3.0-or-later'],
  glib: ['glib', 'LGPL-2.1-or-later'],
  heif: ['libheif', 'LGPL-3.0-or-later'],
  lqr: ['liblqr', 'LGPL-3.0-only'],
  raw: ['LibRaw', 'LGPL-2.1-only'],
};

/** Its NOTICE has a section for each library, headed such as `[ raw 0.22.2 (2026-07-16) ]`. */
function insideImageMagick(folder: string): LicenceNotice[] {
  const sections = read(folder, 'NOTICE').matchAll(/^\[ (\S+) (\S+) .*?\]$(.*?)(?=^\[ \S+ \S+ \(|(?!.))/gms);
  return [...sections].map(([, key, version, text]) => {
    const [name, licence] = LGPL_DELEGATES[key] ?? [key, 'Own terms'];
    return {
      name,
      version,
      licence,
      source: SOURCES[name],
      text: `The scripts that fetch its source and build it: https://github.com/dlemstra/Magick.Native\n\n${text.trim()}`,
      // Version 3 of the LGPL is a supplement to the GPL, which has to come with it.
      standardLicences: licence.startsWith('LGPL-3') ? ['GPL-3.0-only'] : [],
    };
  });
}

const insideExifTool = (): LicenceNotice[] => [
  {
    name: 'ExifTool',
    licence: 'Artistic-1.0-Perl OR GPL-1.0-or-later',
    source: 'https://github.com/exiftool/exiftool',
    text: 'Copyright Phil Harvey. It is free software, under the same terms as Perl itself.',
    standardLicences: ['Artistic-1.0-Perl', 'GPL-1.0-or-later'],
  },
];

const insideSqlite = (folder: string): LicenceNotice[] => [
  {
    name: 'SQLite',
    version: read(folder, 'deps/sqlite3/sqlite3.h').match(/#define SQLITE_VERSION +"(.+)"/)?.[1],
    licence: 'Public domain',
    source: 'https://sqlite.org/src',
    standardLicences: ['blessing'],
  },
];

const insideOnnxRuntime = (_: string, { version }: LicenceNotice): LicenceNotice[] => [
  {
    name: 'ONNX Runtime',
    version,
    licence: 'MIT',
    source: 'https://github.com/microsoft/onnxruntime',
    text: `Copyright (c) Microsoft Corporation.
The notices of the libraries inside it: https://github.com/microsoft/onnxruntime/blob/v${version}/ThirdPartyNotices.txt`,
    standardLicences: ['MIT'],
  },
];

const insideNodeAv = (_: string, { version }: LicenceNotice): LicenceNotice[] => [
  {
    name: 'FFmpeg',
    licence: 'GPL-3.0-or-later',
    source: 'https://github.com/seydx/jellyfin-ffmpeg',
    text: `Copyright the FFmpeg developers. This is Jellyfin's build, with x264, x265, dav1d, libvpx, zimg and other libraries.
The scripts that fetch their source and build them: https://github.com/seydx/node-av/tree/v${version}
An installer of Tessera holds FFmpeg, and is therefore distributed as a whole under the GPL, version 3.
Tessera's own source remains under the MIT licence.`,
    standardLicences: ['GPL-3.0-or-later'],
  },
];

const insideExifToolData = (): LicenceNotice[] => [
  {
    name: 'GeoNames',
    licence: 'CC-BY-4.0',
    source: 'https://www.geonames.org',
    text: `The names, positions and populations of towns, as selected and packed for ExifTool.
Tessera's resources/town-names.tsv adds a selection of their other names, and counts them.`,
    standardLicences: ['CC-BY-4.0'],
  },
  {
    name: 'Unicode CLDR',
    licence: 'Unicode-3.0',
    source: 'https://cldr.unicode.org',
    text: "Copyright Unicode, Inc. The countries' own names in Tessera's resources/town-names.tsv, which adds to ExifTool's towns.",
    standardLicences: ['Unicode-3.0'],
  },
];

const insideAtlas = (): LicenceNotice[] => [
  {
    name: 'Natural Earth',
    licence: 'Public domain',
    source: 'https://www.naturalearthdata.com',
    text: 'Made with Natural Earth. Its map data is in the public domain, and needs no permission to use.',
  },
];

const READERS: [packageName: RegExp, read: (folder: string, parent: LicenceNotice) => LicenceNotice[]][] = [
  [/^@img\/sharp-/, insideLibvips],
  [/^@imagemagick\/magick-wasm$/, insideImageMagick],
  [/^exiftool-vendored\.(pl|exe)$/, insideExifTool],
  [/^exiftool-vendored$/, insideExifToolData],
  [/^world-atlas$/, insideAtlas],
  [/^better-sqlite3$/, insideSqlite],
  [/^onnxruntime-node$/, insideOnnxRuntime],
  [/^node-av$/, insideNodeAv],
];

export function librariesInside(folder: string, parent: LicenceNotice): LicenceNotice[] {
  const reader = READERS.find(([name]) => name.test(parent.name))?.[1];
  return reader?.(folder, parent).map((notice) => ({ ...notice, partOf: parent.name })) ?? [];
}
