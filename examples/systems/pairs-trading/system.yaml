format: 1
title: A pairs-trading signal, its backtest, and a test of cointegration
baselines: [Allocating, Combined]
optimise: -O2
