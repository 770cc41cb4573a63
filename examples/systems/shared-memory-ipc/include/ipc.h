// Publish and subscribe between processes on one Linux machine.
#pragma once

#include "ipc_channel.h"
#include "ipc_publisher.h"
#include "ipc_subscriber.h"
