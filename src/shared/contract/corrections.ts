import { z } from 'zod';
import { CORRECTED_FIELDS, MAX_TEXT_LENGTH, MAX_TRACK_BYTES } from '../corrections.ts';
import type { Position } from '../places.ts';
import { ids, takes } from './call.ts';
import type { Change } from './organise.ts';

/** Null or empty takes the text away, even if the file has one. */
const text = z.string().max(MAX_TEXT_LENGTH, 'A text holds at most 10,000 characters').nullable().optional();

/** Three centuries. */
const MAX_SHIFT_SECONDS = 1e10;

/** The name and the content of a GPX file. */
const trackFile = z.strictObject({ name: z.string().max(1000), text: z.string().max(MAX_TRACK_BYTES) });
export type TrackFile = z.output<typeof trackFile>;

const trackRequest = {
  ids,
  tracks: z.array(trackFile).min(1),
  /** Of the camera's clock, as `+02:00`. By default the one that it recorded, or else the zone that the track lies in. */
  zone: z.string().max(20).optional(),
  /** Whether photos that have a position get the track's. */
  replace: z.boolean().default(false),
};

export interface TrackMatch {
  /** When the track began and ended, on the camera's clock, which is in `zone`. */
  from: string;
  to: string;
  zone: string;
  /** Where the earliest photo on the track was taken. */
  first: Position;
  placed: number;
  /** Of those on the track, how many have a position of their own. */
  alreadyPlaced: number;
  offTrack: number;
}

export interface PositionOffer {
  id: number;
  gps: Position;
  /** The photo that has this position, and how long after this one it was taken. */
  fromId: number;
  secondsLater: number;
}

export const correctionsCalls = {
  /** Changes all the fields that are given, in one step, or refuses and changes none. */
  'photos.correct': takes({
    ids,
    /** These go back to what the file says, before any other change. */
    revert: z.array(z.enum(CORRECTED_FIELDS)).optional(),
    /** Clockwise, before any flip. */
    rotate: z.literal([90, 180, 270]).optional(),
    flip: z.enum(['horizontal', 'vertical']).optional(),
    /** `1985`, `1985-06`, `1985-06-01` or `1985-06-01T14:03:00`. */
    date: z.string().max(100).optional(),
    /** Seconds to add to each photo's own date. */
    shift: z.int().min(-MAX_SHIFT_SECONDS).max(MAX_SHIFT_SECONDS).optional(),
    gps: z.strictObject({ lat: z.number(), lon: z.number() }).nullable().optional(),
    title: text,
    caption: text,
    creator: text,
    copyright: text,
    /** One of `COLOUR_LABELS`, in any case, or another program's word. */
    label: text,
  })
    .gives<Change>()
    .edits({ showsAtOnce: true }),

  /** What `photos.placeByTrack` would do. Both refuse a track that does not parse, or overlaps no photo. */
  'tracks.match': takes(trackRequest).gives<TrackMatch>().reads('photos'),
  'photos.placeByTrack': takes(trackRequest).gives<Change & TrackMatch>().edits({ showsAtOnce: true }),

  /** For those of the photos that have no position, and were taken minutes apart from one that has. */
  'positions.offers': takes({ ids }).gives<PositionOffer[]>().reads('photos', 'folders'),
  'photos.takeOfferedPositions': takes({ ids }).gives<Change>().edits({ showsAtOnce: true }),
};
