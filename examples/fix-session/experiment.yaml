format: 1
title: A whole FIX session
kind: program

cpp:
  files:
    - session.cpp
    - { name: fix_translator.h, in: &fix ../systems/fix-translator/include }
    - { name: native_risk.h, in: *fix }
    - { name: native_messages.h, in: *fix }
    - { name: venue.h, in: &fix-src ../systems/fix-translator/src, shown: false }
    - { name: client.h, in: *fix-src, shown: false }
    - { name: serving.h, in: *fix-src, shown: false }
    - { name: fix_order.h, in: *fix, shown: false }
    - { name: fix_message.h, in: *fix, shown: false }
    - { name: fix_framing.h, in: *fix, shown: false }
    - { name: fix_stream.h, in: *fix, shown: false }
    - { name: fix_values.h, in: *fix, shown: false }
    - { name: fix_tags.h, in: *fix, shown: false }
    - { name: fix_writer.h, in: *fix, shown: false }
    - { name: fix_session.h, in: *fix, shown: false }
    - { name: fix_outbox.h, in: *fix, shown: false }
    - { name: loopback.h, in: *fix-src, shown: false }
    - { name: native_exchange.h, in: *fix, shown: false }
  opens: output
  diff: []
