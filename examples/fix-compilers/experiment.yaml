format: 1
title: One translation, by five compilers
kind: program
axes: { y: Median time, view: histogram }

cpp:
  files:
    - compilers.cpp
    - { name: fix_writer.h, in: &fix ../systems/fix-translator/include }
    - { name: translating.h, in: &fix-bench ../systems/fix-translator/bench }
    - { name: fix_translator.h, in: *fix, shown: false }
    - { name: fix_order.h, in: *fix, shown: false }
    - { name: fix_message.h, in: *fix, shown: false }
    - { name: fix_framing.h, in: *fix, shown: false }
    - { name: fix_stream.h, in: *fix, shown: false }
    - { name: fix_values.h, in: *fix, shown: false }
    - { name: fix_tags.h, in: *fix, shown: false }
    - { name: fix_session.h, in: *fix, shown: false }
    - { name: fix_outbox.h, in: *fix, shown: false }
    - { name: native_risk.h, in: *fix, shown: false }
    - { name: native_messages.h, in: *fix, shown: false }
    - { name: native_exchange.h, in: *fix, shown: false }
    - { name: sample_orders.h, in: *fix-bench, shown: false }
  others: [{ toolchain: gcc-13 }, { toolchain: gcc-11 }, { toolchain: clang-23 }, { toolchain: clang-17 }]
  opens: numbers
  diff: []
  claims:
    - { says: All send the same replies., results: same }
