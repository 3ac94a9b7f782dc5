import { Check } from 'lucide-react';
import type { Quality, QualityWeight } from '../../../shared/contract/similar.ts';
import { Button } from '../../ui/Button.tsx';
import { Slider } from '../../ui/controls.tsx';
import { SubjectOffer } from '../models/ModelOffer.tsx';
import { percent } from '../percent.ts';
import { changeQuery } from '../query/history.ts';
import type { GroupView } from '../query/state.ts';
import type { Answer } from '../results/answers.ts';
import { MetricControls } from './MetricControls.tsx';
import styles from './Panel.module.css';
import { PanelSection } from './PanelSection.tsx';

const qualityLabels: Record<Quality, { label: string; about: string }> = {
  subject: { label: 'Subject', about: 'What the photo shows' },
  hue: { label: 'Hue', about: 'Which colours there are' },
  saturation: { label: 'Saturation', about: 'How vivid the colours are' },
  brightness: { label: 'Brightness', about: 'Light, dark and contrast' },
  fineTexture: { label: 'Fine texture', about: 'Grain, fur, leaves' },
  coarseTexture: { label: 'Coarse texture', about: 'Large patterns and patches' },
  edges: { label: 'Edges', about: 'Lines and outlines' },
};
const COLOUR: Quality[] = ['hue', 'saturation'];

interface RowProps {
  weight: QualityWeight;
  heaviest: number;
  isOn: boolean;
  isLastOn: boolean;
  onToggle(): void;
}

function QualityRow({
  weight: { quality, weight, features, cancelled },
  heaviest,
  isOn,
  isLastOn,
  onToggle,
}: RowProps) {
  const { label, about } = qualityLabels[quality];
  const isCancelled = cancelled > 0 && cancelled === features;
  const partly = isOn && cancelled > 0 && !isCancelled ? `${cancelled} of ${features} cancelled` : undefined;
  const state = isOn ? isCancelled && 'Cancelled' : 'Off';
  return (
    <button
      type="button"
      role="switch"
      className={styles.quality}
      aria-label={label}
      aria-checked={isOn}
      aria-description={[state || percent(weight), partly].filter(Boolean).join(', ')}
      disabled={isLastOn}
      title={`${about}. Click to switch it ${isOn ? 'off' : 'on'}.`}
      onClick={onToggle}
    >
      <Check size={12} />
      <span>{label}</span>
      <span className={styles.bar}>
        <i style={{ width: percent(isOn ? weight / heaviest : 0) }} />
      </span>
      <span className={styles.amount}>{state || percent(weight)}</span>
      {partly && <small>{partly}</small>}
    </button>
  );
}

function LookOrSubject({ view, answer }: { view: GroupView; answer: Answer }) {
  const { subject = answer.subject, off } = view.search.query;
  return (
    <div className={styles.balance}>
      <Slider
        label="Same look or same subject"
        maxValue={1}
        step={0.05}
        formatOptions={{ style: 'percent' }}
        value={subject}
        isDisabled={off?.includes('subject')}
        onChange={(subject) =>
          changeQuery(view, { subject }, { label: 'Moved between look and subject', gesture: 'subject' })
        }
      />
      <span>Same look</span>
      <span>Same subject</span>
    </div>
  );
}

/** One slider in view, and under Advanced the weights that the examples gave the search, with a switch for each. */
export function WhatMatters({ view, answer }: { view: GroupView; answer: Answer | undefined }) {
  const weights = answer?.weights ?? [];
  const { off = [] } = view.search.query;
  const heaviest = Math.max(Number.EPSILON, ...weights.map(({ weight }) => weight));
  const on = weights.map(({ quality }) => quality).filter((quality) => !off.includes(quality));
  const isAnyColour = COLOUR.every((quality) => off.includes(quality));

  function turn(qualities: Quality[], isOn: boolean, what: string) {
    const others = off.filter((quality) => !qualities.includes(quality));
    changeQuery(
      view,
      { off: isOn ? others : [...others, ...qualities].sort() },
      { label: `Switched ${what} ${isOn ? 'on' : 'off'}` },
    );
  }

  const hasWeights = answer !== undefined && weights.length > 0;
  const anyColour = hasWeights && (
    <Button
      variant="quiet"
      className={styles.pill}
      aria-pressed={isAnyColour}
      isDisabled={on.every((quality) => COLOUR.includes(quality))}
      onPress={() => turn(COLOUR, isAnyColour, 'colour')}
    >
      Any colour
    </Button>
  );
  return (
    <PanelSection title="What matters" isTitled={hasWeights} action={anyColour}>
      {hasWeights && answer.features === 'learned' && <LookOrSubject view={view} answer={answer} />}
      {hasWeights && !view.search.query.features && <SubjectOffer />}
      <MetricControls view={view}>
        <div className={styles.qualities}>
          {weights.map((weight) => {
            const isOn = on.includes(weight.quality);
            const toggle = () => turn([weight.quality], !isOn, qualityLabels[weight.quality].label.toLowerCase());
            return (
              <QualityRow
                key={weight.quality}
                {...{ weight, heaviest, isOn }}
                isLastOn={isOn && on.length === 1}
                onToggle={toggle}
              />
            );
          })}
        </div>
        {weights.some(({ cancelled, off }) => cancelled > 0 && !off) && (
          <p>What your Less like photos agree on most closely is cancelled, and takes no part in the search.</p>
        )}
      </MetricControls>
    </PanelSection>
  );
}
