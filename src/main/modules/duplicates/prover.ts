// Proves which copies of a group add nothing to the one that is kept.
import type { Proof, ReasonToKeep } from '../../../shared/contract/duplicates.ts';
import { motionHashes } from '../../library/livePhotos.ts';
import { pathOf } from '../../library/subpaths.ts';
import { areaOf } from '../../media/size.ts';
import type { EngineContext } from '../context.ts';
import { type BothWays, isEnlargement, isInDoubt, isLesserTheSource } from './algorithm/proof/descent.ts';
import { byMerits, hasOwnMotion, isNamedAsDerived, metadataRank, type Shot, titleOf } from './algorithm/shots.ts';
import type { Contents } from './fileContents.ts';
import { getCopies, getShots, type StoredCopy } from './records.ts';
import { StoredProofs } from './storedProofs.ts';
import { noteSymlinks } from './symlinks.ts';

/** `contents` is missing where the file is damaged, offline or changed. */
type Member = Shot & StoredCopy & { path: string; isColour: boolean; isLive: boolean; contents: Contents | undefined };

/** Files that were written closer together than this may have been copied in any order. The brighter is then the edit. */
const TOGETHER_MS = 60_000;
/** In levels. */
const BRIGHTENED = 1;
/** Resizing rounds each side to a whole pixel, and some programs to an even one. */
const ROUNDING_PIXELS = 2;

/** What outweighs anything that the pixels show. */
const priorityOf = (member: Member): number[] => [
  Number(member.contents !== undefined),
  Number(!member.isLink),
  Number(member.isLive),
  member.hasRaw,
  Number(member.contents?.hasMorePictures ?? 0),
  Number(member.contents?.isCameraOriginal ?? 0),
  metadataRank(member),
];
const haveSamePriority = (a: Member, b: Member) => byMerits(priorityOf(a), priorityOf(b)) === 0;
const haveOneSize = (a: Member, b: Member) => a.width === b.width && a.height === b.height;

/** Whether `small` has the shape of `large`, and is no larger. */
function fitsWithin(small: Member, large: Member): boolean {
  const skew = Math.abs(small.width * large.height - small.height * large.width) / Math.max(large.width, large.height);
  return small.width <= large.width && small.height <= large.height && skew <= ROUNDING_PIXELS;
}

/** What speaks against trashing `other` before any pixel is compared. */
function reasonBeforePixels(kept: Member, other: Member): ReasonToKeep | undefined {
  if (other.damaged) return 'damaged';
  if (!kept.contents || !other.contents) return 'unread';
  const { isCameraOriginal, hasMorePictures, isTransparent, isDeep } = other.contents;
  if (other.isLinkTarget) return 'linked';
  if (hasMorePictures) return 'more-pictures';
  if (isCameraOriginal) return 'original';
  if (areaOf(other) > areaOf(kept)) return 'larger';
  if (!fitsWithin(other, kept)) return 'differs';
  if (isTransparent || (isDeep && !kept.contents.isDeep)) return 'more-channels';
  const isHeld = other.statements.every((statement, at) => statement === null || statement === kept.statements[at]);
  return isHeld ? undefined : 'metadata';
}

class Prover {
  readonly #context: EngineContext;
  readonly #proofs: StoredProofs;

  constructor(context: EngineContext) {
    this.#context = context;
    this.#proofs = new StoredProofs(context);
  }

  /** `ids` come from the best to the worst, as far as the library alone can tell. */
  async prove(ids: number[], isColour: (id: number) => boolean): Promise<Proof> {
    const motions = motionHashes(this.#context.db, ids);
    const members = await this.#membersOf(ids, isColour, motions);
    await noteSymlinks(
      this.#context.db,
      members.filter(({ contents }) => contents),
    );
    const ranked = members.sort((a, b) => byMerits(priorityOf(a), priorityOf(b)));
    const titles = new Set(ranked.map(titleOf));
    let [best] = ranked;
    for (const other of ranked.slice(1))
      if (await this.#isSourceOf(other, best, titles).catch(() => false)) best = other;

    const others = ranked.filter((member) => member !== best);
    const reasons = await Promise.all(
      others.map((other) =>
        hasOwnMotion(motions, other.id, best.id)
          ? 'motion'
          : (reasonBeforePixels(best, other) ?? this.#reasonInPixels(best, other).catch(() => 'unread' as const)),
      ),
    );
    return {
      ids: (best ? [best, ...others] : []).map(({ id }) => id),
      best: best?.contents ? best.id : null,
      spare: others.filter((_, at) => !reasons[at]).map(({ id }) => id),
      reasons: Object.fromEntries(others.flatMap(({ id }, at) => (reasons[at] ? [[id, reasons[at]]] : []))),
    };
  }

  #membersOf(ids: number[], isColour: (id: number) => boolean, motions: Map<number, string>): Promise<Member[]> {
    const { db } = this.#context;
    const shots = new Map(getShots<Shot>(db, ids).map((shot) => [shot.id, shot]));
    return Promise.all(
      getCopies(db, ids).map(async (copy) => {
        const shot = shots.get(copy.id) as Shot;
        const file = {
          ...shot,
          ...copy,
          path: pathOf(shot),
          isColour: isColour(shot.id),
          isLive: motions.has(shot.id),
        };
        const isSound = copy.online && !shot.damaged;
        const contents = isSound ? await this.#proofs.contents(file).catch(() => undefined) : undefined;
        return contents?.isDamaged ? { ...file, damaged: 1, contents: undefined } : { ...file, contents };
      }),
    );
  }

  async #bothWays(greater: Member, lesser: Member): Promise<BothWays> {
    const [down, up] = await Promise.all([
      this.#proofs.derivation(greater, lesser),
      this.#proofs.derivation(lesser, greater),
    ]);
    return { down, up };
  }

  /** Whether `best`, for all its pixels or bytes, was made from `other`. */
  async #isSourceOf(other: Member, best: Member, titles: Set<string>): Promise<boolean> {
    if (!other.contents || !haveSamePriority(other, best) || !fitsWithin(other, best)) return false;
    if (!haveOneSize(other, best)) return isEnlargement(await this.#bothWays(best, other));
    if (other.notes < best.notes) return false;
    const ways = await this.#bothWays(best, other);
    if (!isInDoubt(ways)) return isLesserTheSource(ways);

    // Only circumstances can say which came first.
    if (other.isColour !== best.isColour || isNamedAsDerived(other, titles) !== isNamedAsDerived(best, titles))
      return false;
    const later = best.modified - other.modified;
    const { brightening } = ways.up;
    return Math.abs(later) < TOGETHER_MS && Math.abs(brightening) > BRIGHTENED ? brightening > 0 : later > 0;
  }

  async #reasonInPixels(kept: Member, other: Member): Promise<ReasonToKeep | undefined> {
    const { isExplained, isPage } = await this.#proofs.derivation(kept, other);
    if (!isExplained) return 'differs';
    if (!haveOneSize(kept, other)) return isPage ? 'reduced-page' : undefined;
    return isLesserTheSource(await this.#bothWays(kept, other)) ? 'finer' : undefined;
  }
}

export const proverOf = (context: EngineContext) => new Prover(context);
