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

export function MetricControls({ view }: { view: GroupView }) {
  const { features } = view.search.query;
  const metric = view.search.query.metric === 'auto' ? undefined : view.search.query.metric;
  const changed = [metric && metrics[metric].label, features && featureSets[features].label];
  return (
    <Advanced changed={changed.filter(Boolean).join(', ')}>
      <OptionSelect
        label="Metric"
        usual="Automatic"
        labels={metrics}
        value={metric}
        onChange={(metric) => changeQuery(view, { metric }, { label: 'Changed the metric' })}
      />
      <OptionSelect
        label="Features"
        usual="Best available"
        labels={featureSets}
        value={features}
        onChange={(features) => changeQuery(view, { features }, { label: 'Changed the features' })}
      />
    </Advanced>
  );
}
