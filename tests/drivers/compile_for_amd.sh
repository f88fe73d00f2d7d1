#!/usr/bin/env bash
# Usage: compile_for_amd.sh SHADER_STATISTICS FOLDER...
# Each folder holds one program's OpenGL GLSL, as shader.<stage>. Prints what RADV makes of each stage, and exits with 3
# if any uses scratch memory or spills vector registers. The environment must make RADV the only Vulkan driver.
set -euo pipefail
statistics=$1

# OpenGL numbers each type of binding from 0, so each is moved to its range in shader_statistics.cpp. -R gathers loose
# uniforms into a block, as AMD's OpenGL drivers do.
to_spirv() (
    cd "$1"
    glslangValidator -V -R -l --auto-map-locations --auto-map-bindings --set-default-uniform-block Loose 0 31 \
        --shift-ssbo-binding 32 --shift-texture-binding 64 --shift-image-binding 96 shader.* >glslang.log ||
        { cat glslang.log >&2 && exit 1; }
)

for folder in "${@:2}"; do
    to_spirv "$folder"
    "$statistics" "$folder" >"$folder/statistics"
done

status=0
printf '%-44s %5s %6s %6s %8s %8s %8s %13s\n' Program Stage VGPRs SGPRs 'V spills' 'S spills' Scratch Instructions
for folder in "${@:2}"; do
    for source in "$folder"/shader.*; do
        stage=${source##*.}
        figures=()
        for name in VGPRs SGPRs 'Spilled VGPRs' 'Spilled SGPRs' 'Scratch size' Instructions; do
            figure=$(sed -n "s/^$stage\t$name\t//p" "$folder/statistics")
            [[ -n $figure ]] || { echo "The driver gave no '$name' for $source" >&2 && exit 1; }
            figures+=("$figure")
        done
        verdict=
        if ((figures[2] > 0 || figures[4] > 0)); then verdict='  FAILED' status=3; fi
        printf '%-44s %5s %6d %6d %8d %8d %8d %13d%s\n' "${folder##*/}" "$stage" "${figures[@]}" "$verdict"
    done
done
exit $status
