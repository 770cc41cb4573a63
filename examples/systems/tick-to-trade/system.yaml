format: 1
title: From a price in shared memory to an order, with each technique on a switch
baselines: [AllOn]
