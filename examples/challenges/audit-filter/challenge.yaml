format: 1
title: Flag orders for the audit
lesson: short-circuiting
summary: Three tests, and a great deal of work that changes nothing.
brief: |
  An auditor wants the orders that are undamaged, come from a watched account, and are for at least `limit` shares.
  Order `i` is for `shares[i]` shares from `accounts[i]`. It is undamaged if `seals[i]` is what `sealOf` gives.
  `flaggedShares` adds up the shares of all such orders.

  In the timed input, about 99 orders in 100 are undamaged, 1 in 50 is from a watched account, and 1 in 5 is large
  enough. Those are independent of each other, and follow no pattern. `watched` has a few dozen accounts at most, in no
  order. An account can be any `int`, and shares are positive.
flags: -XX:+UseSerialGC
checked: [0, 1, 2, 3, 5, 8, 17, 50, 99, 1000]
timed: 500000
pass: 3
stretch: 8
hints:
  - "`&&` stops at the first test that fails. How many orders does the first test here get rid of, and at what price?"
  - No test has a side effect, so any order is safe. Guess what each one costs, and divide by its chance of failing.
  - The size is one comparison, so it goes first. The seal is the dearest and hardly ever fails, so it goes last.
explanation: |
  The original starts with the dearest test, which nearly every order passes. So nearly every order pays for the search
  of the watched accounts as well. The cheapest test comes last, when there is nothing left to skip.

  The solution sorts the tests by cost divided by the chance of failing. One comparison gets rid of most orders. The
  search gets rid of nearly all the rest, and a seal is worked out only for the few that remain.
