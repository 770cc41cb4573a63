format: 1
title: From an order to its fill, over TCP
kind: program
axes: { y: Median round trip, view: histogram }
needs: { cores: 2 }

cpp:
  files:
    - sockets.cpp
    - { name: serving.h, in: &fix-src ../systems/fix-translator/src }
    - { name: asio_loop.h, in: &fix-bench ../systems/fix-translator/bench }
    - { name: loopback.h, in: *fix-src }
    - { name: round_trips.h, in: *fix-bench }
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
    - { name: venue.h, in: *fix-src, shown: false }
    - { name: client.h, in: *fix-src, shown: false }
  opens: numbers
  diff: []
  claims:
    - { says: All get the same fills., results: same }
    - says: Thin sockets are within 50% of Asio.
      time: { variant: ThinSockets, is: same, by: 1.5 }
