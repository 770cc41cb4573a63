format: 1
title: A translator between FIX and an exchange's binary orders
baselines: [QuickFix, Asio]
