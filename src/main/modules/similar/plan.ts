// Which descriptors a search compares.

import type { FeatureSet } from '../../../shared/contract/query.ts';
import { DEFAULT_SUBJECT } from '../../../shared/contract/similar.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted, withCommas } from '../../../shared/plural.ts';
import type { Scope } from '../../compute/scope.ts';
import type { VectorStore } from '../../compute/vectors/store.ts';
import { isInstalled, notInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import type { FeatureSchema } from './algorithm/features/schema.ts';
import { classicSchema, grouperSchema, paperSchema } from './algorithm/features/schemas.ts';
import { featuresOn } from './algorithm/ranking/space.ts';
import { storeOf, subjectSchema } from './stores.ts';
import type { Query } from './trays.ts';

/** Learned features become the default once this share of the photos has them. */
const MIN_LEARNED_COVERAGE = 0.9;

type Shares = { schema: FeatureSchema; share: number }[];

export interface Plan {
  features: FeatureSet;
  /** The largest share first. */
  parts: { schema: FeatureSchema; share: number; store: VectorStore }[];
  /** Schemas of the feature set that this query gives no share. They are not loaded. */
  unused: FeatureSchema[];
  /** Set while some photos in scope have no learned vector: the store of those that have one. */
  partialStore?: VectorStore;
  notes: string[];
}

async function planOf(context: EngineContext, query: Query, features: FeatureSet, wanted: Shares): Promise<Plan> {
  const isOn = wanted.map(({ schema }) => query.off.length === 0 || featuresOn(schema, query.off).length > 0);
  if (!isOn.includes(true))
    throw new TesseraError('invalid-input', 'Every quality is switched off. Switch one back on.');
  const plan: Plan = { features, parts: [], unused: [], notes: [] };
  for (const [index, { schema, share: asked }] of wanted.entries()) {
    const share = isOn.includes(false) ? Number(isOn[index]) : asked;
    if (share > 0) plan.parts.push({ schema, share, store: await storeOf(context, schema) });
    else plan.unused.push(schema);
  }
  plan.parts.sort((a, b) => b.share - a.share);
  return plan;
}

export async function classicPlan(context: EngineContext, query: Query, scope: Scope): Promise<Plan> {
  const features = query.features === 'paper' ? 'paper' : 'classic';
  const ofPaper = query.metric === 'imagegrouper' ? grouperSchema : paperSchema;
  const plan = await planOf(context, query, features, [
    { schema: features === 'paper' ? ofPaper : classicSchema, share: 1 },
  ]);
  const unmeasured = scope.count - plan.parts[0].store.countIn(scope);
  if (unmeasured > 0) plan.notes.push(`Not searched yet: ${counted(unmeasured)} still to be indexed.`);
  return plan;
}

export async function planFor(context: EngineContext, query: Query, scope: Scope): Promise<Plan> {
  if (query.features === 'paper' || query.features === 'classic') return classicPlan(context, query, scope);
  const isAsked = query.features === 'learned';
  if (!isInstalled(context.libraryPaths.models, 'subject')) {
    if (isAsked) throw notInstalled('subject');
    return classicPlan(context, query, scope);
  }

  const subject = query.subject ?? DEFAULT_SUBJECT;
  const plan = await planOf(context, query, 'learned', [
    { schema: subjectSchema, share: subject },
    { schema: classicSchema, share: 1 - subject },
  ]);
  const partialStore = plan.parts.find(({ schema }) => schema === subjectSchema)?.store;
  const learned = partialStore?.countIn(scope) ?? scope.count;
  if (learned === scope.count) return plan;

  const progress = `Subjects are known for ${withCommas(learned)} of ${counted(scope.count)} so far`;
  if (learned >= (isAsked ? 1 : MIN_LEARNED_COVERAGE * scope.count)) {
    return { ...plan, partialStore, notes: [`${progress}. The others are placed by look.`] };
  }
  const classic = await classicPlan(context, withClassicOn(query), scope);
  return { ...classic, notes: [`${progress}, so this search compares them all by look.`, ...classic.notes] };
}

/** A query with every classic quality off needs them back on for photos without a learned vector. */
export function withClassicOn(query: Query): Query {
  return featuresOn(classicSchema, query.off).length > 0 ? query : { ...query, off: [] };
}
