const STACK_NEW_PHOTO = `
    INSERT INTO stack_members SELECT cover_id, member_id, 'raw' FROM raw_pairs WHERE cover_id = new.id;
    INSERT INTO stack_members SELECT cover_id, member_id, 'raw' FROM raw_pairs WHERE member_id = new.id;`;

const logChangeOf = (id: string) => `
    DELETE FROM photo_changes WHERE photo_id = ${id};
    INSERT INTO photo_changes (photo_id) VALUES (${id});`;

/** Triggers keep the RAW stacks, so no code that moves, deletes or restores a photo has to know of them. */
export const stacks = `
  -- A stack is a cover and the members behind it. A cover may itself be a member of a stack of another kind.
  CREATE TABLE stack_members (
    cover_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    member_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (cover_id, kind, member_id)
  ) WITHOUT ROWID;
  CREATE INDEX stack_members_by_member ON stack_members (member_id, kind);

  -- The two files that a camera wrote for one shot. Two cards that have had one path differ in when they went offline.
  CREATE VIEW raw_pairs AS SELECT cover.id AS cover_id, raw.id AS member_id
    FROM photos AS cover JOIN photos AS raw USING (folder_id, subpath, sort_key)
    WHERE cover.type IN ('jpeg', 'heic') AND raw.type = 'raw' AND cover.offline_since IS raw.offline_since
      AND cover.state IN ('shown', 'leaving') AND raw.state IN ('shown', 'leaving');
  INSERT INTO stack_members SELECT cover_id, member_id, 'raw' FROM raw_pairs;

  CREATE TRIGGER stack_of_new_photo AFTER INSERT ON photos BEGIN ${STACK_NEW_PHOTO}
  END;
  CREATE TRIGGER stack_of_photo AFTER UPDATE OF folder_id, subpath, sort_key, type, state, offline_since ON photos
    WHEN (old.folder_id, old.subpath, old.sort_key, old.type, old.state, old.offline_since)
      IS NOT (new.folder_id, new.subpath, new.sort_key, new.type, new.state, new.offline_since) BEGIN
    DELETE FROM stack_members WHERE cover_id = new.id AND kind = 'raw';
    DELETE FROM stack_members WHERE member_id = new.id AND kind = 'raw'; ${STACK_NEW_PHOTO}
  END;

  -- Joining or leaving a stack changes whether a photo is listed.
  CREATE TRIGGER photo_stacked AFTER INSERT ON stack_members BEGIN ${logChangeOf('new.member_id')}
  END;
  CREATE TRIGGER photo_unstacked AFTER DELETE ON stack_members BEGIN ${logChangeOf('old.member_id')}
  END;
`;
