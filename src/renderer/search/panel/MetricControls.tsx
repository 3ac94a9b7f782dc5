import type { ReactNode } from 'react';
import { changeQuery } from '../query/history.ts';
import type { GroupView } from '../query/state.ts';
import { OptionSelect } from './OptionSelect.tsx';
import { Advanced } from './PanelSection.tsx';

const metrics = {
  paper: { label: 'Dynamic distance', about: 'Weights from the range of each feature in each group, as published.' },
  imagegrouper: { label: 'ImageGrouper', about: 'Weights from the groups’ covariance. It ignores Not sure.' },
};
const featureSets = {
  paper: { label: '37 features', about: 'Colour moments, wavelet texture and water-filling edges.' },
  classic: { label: 'Classic', about: 'The 37, with histograms of colour, texture and gradient.' },
  learned: { label: 'Learned', about: 'The subject model, together with the classic features.' },
};

/** The machinery of a group query, folded away. `children` are its weights. */
export function MetricControls({ view, children }: { view: GroupView; children: ReactNode }) {
  const { features, off = [] } = view.search.query;
  const metric = view.search.query.metric === 'auto' ? undefined : view.search.query.metric;
  const changed = [
    off.length > 0 && `${off.length} off`,
    metric && metrics[metric].label,
    features && featureSets[features].label,
  ];
  return (
    <Advanced changed={changed.filter(Boolean).join(', ')}>
      {children}
      <OptionSelect
        label="Metric"
        usual="Automatic"
        aboutUsual="Learns from all three groups what to look for."
        labels={metrics}
        value={metric}
        onChange={(metric) => changeQuery(view, { metric }, { label: 'Changed the metric' })}
      />
      <OptionSelect
        label="Features"
        usual="Best available"
        aboutUsual="Learned once the subject model has seen the library, and classic until then."
        labels={featureSets}
        value={features}
        onChange={(features) => changeQuery(view, { features }, { label: 'Changed the features' })}
      />
    </Advanced>
  );
}
