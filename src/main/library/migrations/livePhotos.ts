const isPresent = (photo: string) => `${photo}.state IN ('shown', 'leaving')`;
const contentIdOf = (photo: string) => `(SELECT facts ->> 'contentId' FROM photo_facts WHERE photo_id = ${photo}.id)`;

const IS_BESIDE = 'still.folder_id = movie.folder_id AND still.subpath = movie.subpath';
const NAME_CONTINUES = 'movie.sort_key BETWEEN still.sort_key AND still.sort_key || char(1114111)';
const CLOCKS_AGREE = 'abs(unixepoch(still.captured_at) - unixepoch(movie.captured_at)) <= 3';
const secondsFromMovie = (seconds: string) => `strftime('%Y-%m-%dT%H:%M:%S', movie.captured_at, '${seconds} seconds')`;

const candidates = (from: string, condition: string) => `
    INSERT INTO live_candidates SELECT still.id, movie.id,
        CASE WHEN NOT (${IS_BESIDE}) THEN 3 WHEN still.sort_key = movie.sort_key THEN 0 WHEN ${NAME_CONTINUES} THEN 1 ELSE 2 END
      FROM ${from}
      WHERE still.type IN ('jpeg', 'heic') AND movie.type IN ('mov', 'mp4') AND ${isPresent('still')} AND ${isPresent('movie')}
        AND still.folder_id = movie.folder_id AND still.offline_since IS movie.offline_since AND ${condition};`;

const byIdentifier = (own: string, other: string, id: string) =>
  candidates(
    `photos AS ${own} CROSS JOIN photo_facts AS twin CROSS JOIN photos AS ${other} ON ${other}.id = twin.photo_id`,
    `${own}.id = ${id} AND twin.facts ->> 'contentId' = ${contentIdOf(own)}`,
  );

/** Only where an identifier is missing. A longer video is a film, of which the still may be a poster. */
const byNameAndClock = (from: string, condition: string) =>
  candidates(
    from,
    `${condition} AND ${IS_BESIDE} AND ${NAME_CONTINUES} AND ${CLOCKS_AGREE}
        AND (${contentIdOf('still')} IS NULL OR ${contentIdOf('movie')} IS NULL)
        AND (SELECT facts ->> '$.video.duration' FROM photo_facts WHERE photo_id = movie.id) <= 15`,
  );

const findCandidatesOf = (id: string) => `
    DELETE FROM live_candidates WHERE still_id = ${id} OR movie_id = ${id};
    ${byIdentifier('still', 'movie', id)} ${byIdentifier('movie', 'still', id)}
    ${byNameAndClock('photos AS still CROSS JOIN photos AS movie INDEXED BY photos_by_path', `still.id = ${id} AND still.captured_at IS NOT NULL`)}
    ${byNameAndClock(
      'photos AS movie CROSS JOIN photos AS still INDEXED BY photos_by_capture',
      `movie.id = ${id} AND still.captured_at BETWEEN ${secondsFromMovie('-4')} AND ${secondsFromMovie('+5')}`,
    )}`;

const choosePairsAround = (row: string) => `
    DELETE FROM stack_members WHERE cover_id = ${row}.still_id AND kind = 'live';
    DELETE FROM stack_members WHERE member_id = ${row}.movie_id AND kind = 'live';
    INSERT INTO stack_members SELECT still_id, movie_id, 'live' FROM live_candidates AS pair
      WHERE (still_id = ${row}.still_id OR movie_id = ${row}.movie_id)
        AND distance = (SELECT min(distance) FROM live_candidates WHERE still_id = pair.still_id)
        AND distance = (SELECT min(distance) FROM live_candidates WHERE movie_id = pair.movie_id);`;

const LOCATION = ['folder_id', 'subpath', 'sort_key', 'type', 'state', 'offline_since', 'captured_at'];
const locationOf = (row: string) => `(${LOCATION.map((column) => `${row}.${column}`)})`;

/** Triggers keep the Live Photos' stacks, as they do the RAWs'. No earlier library has read an identifier or a video. */
export const livePhotos = `
  CREATE INDEX stack_members_by_kind ON stack_members (kind, member_id);
  CREATE INDEX photo_facts_by_content_id ON photo_facts (facts ->> 'contentId') WHERE facts ->> 'contentId' IS NOT NULL;
  CREATE INDEX photo_facts_with_motion ON photo_facts (photo_id) WHERE facts ->> 'hasMotion';

  -- Each still and movie that could be one Live Photo. Copies and edits keep the identifier, so there may be several.
  -- The distance is 0 for one name, 1 for a name with a suffix, 2 for one directory and 3 for one watched folder.
  CREATE TABLE live_candidates (
    still_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    movie_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    distance INTEGER NOT NULL,
    PRIMARY KEY (still_id, movie_id)
  ) WITHOUT ROWID;
  CREATE INDEX live_candidates_by_movie ON live_candidates (movie_id);

  CREATE TRIGGER live_candidates_of_new_facts AFTER INSERT ON photo_facts BEGIN ${findCandidatesOf('new.photo_id')}
  END;
  CREATE TRIGGER live_candidates_of_facts AFTER UPDATE ON photo_facts WHEN old.facts != new.facts
  BEGIN ${findCandidatesOf('new.photo_id')}
  END;
  CREATE TRIGGER live_candidates_of_photo AFTER UPDATE OF ${LOCATION} ON photos
    WHEN ${locationOf('old')} IS NOT ${locationOf('new')} BEGIN ${findCandidatesOf('new.id')}
  END;

  -- A pair is a stack if neither of the two has a nearer candidate.
  CREATE TRIGGER live_candidate_found AFTER INSERT ON live_candidates BEGIN ${choosePairsAround('new')}
  END;
  CREATE TRIGGER live_candidate_lost AFTER DELETE ON live_candidates BEGIN ${choosePairsAround('old')}
  END;
`;
