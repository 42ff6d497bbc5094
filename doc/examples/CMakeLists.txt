# Report on divergence.c with an installed gpuxform, found by CMake.
# SPDX-License-Identifier: GPL-3.0-or-later

cmake_minimum_required(VERSION 3.16)
project(divergence C)

find_package(gpuxform 0.1 REQUIRED)

add_executable(divergence divergence.c)
target_compile_options(divergence PRIVATE -O2 -fopenacc)
target_link_options(divergence PRIVATE -fopenacc -no-pie)
gpuxform_enable(divergence OPTIONS report)
