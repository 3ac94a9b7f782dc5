// Faces, and the people whom they belong to.
import { z } from 'zod';
import { id, ids, name, takes } from './call.ts';
import type { Change } from './organise.ts';
import { type Rect, rect } from './query.ts';

/** Its picture is at `faceUrl(face)`, and `faceExample(face)` puts it in a tray. */
export interface Face {
  id: number;
  photoId: number;
  /** Changes whenever its picture does. */
  pictureKey: string;
  rect: Rect;
  /** In a video, the time of its moment in seconds. */
  at: number | null;
  /** That moment, as the `outsideId` of a source. */
  frameId?: string;
  /** Null for an unclear face that has joined nobody. */
  personId: number | null;
  name: string | null;
  /** The user or a file said who it is. Otherwise Tessera did. */
  confirmed: boolean;
}

export interface Person {
  id: number;
  name: string | null;
  /** The tag under `People` that a named person is. */
  tagId: number | null;
  hidden: boolean;
  photos: number;
  cover: Face;
}

/** "Is this the same person?" */
export interface Question {
  face: Face;
  /** How many photos the answer settles, since a face of another group stands for all of it. */
  photos: number;
}

const count = z.int().min(1).max(1000);
const TOPICS = ['people', 'marks', 'photos'] as const;

export const peopleCalls = {
  /** By how often they appear. `minPhotos` leaves out only those without a name. */
  'people.list': takes({ minPhotos: z.int().min(1).default(1), hidden: z.boolean().default(false) })
    .gives<Person[]>()
    .reads(...TOPICS),
  /** Null once the person has no face left, as after a merge. */
  'people.get': takes({ id })
    .gives<Person | null>()
    .reads(...TOPICS),
  /** The tags that are people, also those in whose photos no face was found. */
  'people.tags': takes({}).gives<{ id: number; name: string }[]>().reads('people', 'marks'),
  /** The faces of these people, newest first. */
  'people.faces': takes({ ids })
    .gives<Face[]>()
    .reads(...TOPICS),
  /**
   * The likeliest first: faces that Tessera gave this person with least certainty, other groups that look like them,
   * and unclear faces. No question returns once it is answered.
   */
  'people.questions': takes({ id, top: count.default(24) })
    .gives<Question[]>()
    .reads(...TOPICS),
  /** Answers to `people.questions`, by the ids of the faces. */
  'people.answer': takes({ id, same: ids.default([]), different: ids.default([]) })
    .gives<Change>()
    .edits(),
  /** A name that someone has already merges the two. Gives the id that the person then has. */
  'people.name': takes({ id, name }).gives<Change & { id: number }>().edits(),
  /** The first who has a name, or else the first, takes in the others. */
  'people.merge': takes({ ids: ids.min(2) })
    .gives<Change & { id: number }>()
    .edits(),
  'people.hide': takes({ ids, hidden: z.boolean() }).gives<Change>().edits(),
  'people.setCover': takes({ id, faceId: id }).gives<Change>().edits(),
  /** Deletes all face data, also from backups, and the model. Tags stay. Nothing can be undone after it. */
  'people.forget': takes({}).gives<void>().acts({ changesFiles: true }),

  /** From left to right. */
  'faces.inPhoto': takes({ photoId: id })
    .gives<Face[]>()
    .reads(...TOPICS),
  /** Gives these faces alone to the person of that name, who is made if need be. */
  'faces.name': takes({ ids, name }).gives<Change>().edits(),
  /** "Not this person": each face leaves its person, and never rejoins by itself. */
  'faces.reject': takes({ ids }).gives<Change>().edits(),
  /** Adds a face that was missed. */
  'faces.draw': takes({ photoId: id, rect, name: name.optional() }).gives<Change & { id: number }>().edits(),
  /** "Not a face". It is not found again. */
  'faces.remove': takes({ ids }).gives<Change>().edits(),
};
