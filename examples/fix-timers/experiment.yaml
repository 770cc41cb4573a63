format: 1
title: One translation, by two timers
kind: program
axes: { y: Median time, view: histogram }

cpp:
  files:
    - timers.cpp
    - { name: translating.h, in: &fix-bench ../systems/fix-translator/bench }
    - { name: fix_translator.h, in: &fix ../systems/fix-translator/include, shown: false }
    - { name: fix_order.h, in: *fix, shown: false }
    - { name: fix_message.h, in: *fix, shown: false }
    - { name: fix_framing.h, in: *fix, shown: false }
    - { name: fix_stream.h, in: *fix, shown: false }
    - { name: fix_values.h, in: *fix, shown: false }
    - { name: fix_tags.h, in: *fix, shown: false }
    - { name: fix_writer.h, in: *fix, shown: false }
    - { name: fix_session.h, in: *fix, shown: false }
    - { name: fix_outbox.h, in: *fix, shown: false }
    - { name: native_risk.h, in: *fix, shown: false }
    - { name: native_messages.h, in: *fix, shown: false }
    - { name: native_exchange.h, in: *fix, shown: false }
    - { name: sample_orders.h, in: *fix-bench, shown: false }
  flags: -O3
  opens: numbers
  diff: []
  claims:
    - { says: Both send the same replies., results: same }
    - says: The serialising timer reads higher.
      time: { variant: CpuidRdtscp, is: slower }
