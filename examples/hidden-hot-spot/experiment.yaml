format: 1
title: An order gateway that is slower than it should be
kind: program
axes: { y: Time for an order }

cpp:
  files: [gateway.cpp]
  profile: true
  opens: profile
  diff: [allowed]
  claims:
    - says: One line of `allowed` has more than a quarter of the time.
      profile: { line: "= account.limits;", atLeast: 25 }
