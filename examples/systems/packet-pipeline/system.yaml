format: 1
title: A packet pipeline, from a plain hash map to one cache line a flow
baselines: [NaiveUnorderedMap, InlinedUnorderedMap, AbslFlatHashMap, Unrolled]
