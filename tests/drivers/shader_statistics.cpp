// Usage: shader_statistics FOLDER
// Has the first Vulkan device compile FOLDER/comp.spv, or else vert.spv with frag.spv, and prints what the compiler
// reports through VK_KHR_pipeline_executable_properties: a line for each figure, with the stage, name and value between
// tabs. Nothing runs, so RADV's null device will do. Vulkan's objects last until the program ends.
#include <vulkan/vulkan.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

namespace {

// Set 0 has this many bindings of each type, in this order. compile_for_amd.sh moves OpenGL's bindings to them.
constexpr std::uint32_t kBindingsPerType = 32;
constexpr VkDescriptorType kTypes[] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                       VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE};
constexpr VkPipelineCreateFlags kCapture = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;

void check(VkResult result, const std::string& what) {
    if (result < VK_SUCCESS) throw std::runtime_error(what + " failed with VkResult " + std::to_string(result));
}

VkDevice openDevice() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
    VkInstance instance{};
    check(vkCreateInstance(&instanceInfo, nullptr, &instance), "vkCreateInstance");
    VkPhysicalDevice card{};
    std::uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(instance, &count, &card), "vkEnumeratePhysicalDevices");
    if (count == 0) throw std::runtime_error("there is no Vulkan device");

    VkPhysicalDeviceDynamicRenderingFeatures rendering{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, .dynamicRendering = VK_TRUE};
    const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pNext = &rendering,
        .pipelineExecutableInfo = VK_TRUE};
    const float priority = 1.0F;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const char* extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &statistics,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension};
    VkDevice device{};
    check(vkCreateDevice(card, &info, nullptr, &device), "vkCreateDevice");
    return device;
}

VkPipelineLayout makeLayout(VkDevice device) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (std::uint32_t i = 0; i < std::size(kTypes) * kBindingsPerType; ++i) {
        bindings.push_back({i, kTypes[i / kBindingsPerType], 1, VK_SHADER_STAGE_ALL});
    }
    const VkDescriptorSetLayoutCreateInfo setInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                                  .pBindings = bindings.data()};
    VkDescriptorSetLayout set{};
    check(vkCreateDescriptorSetLayout(device, &setInfo, nullptr, &set), "vkCreateDescriptorSetLayout");
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set};
    VkPipelineLayout layout{};
    check(vkCreatePipelineLayout(device, &info, nullptr, &layout), "vkCreatePipelineLayout");
    return layout;
}

VkPipelineShaderStageCreateInfo loadStage(VkDevice device, VkShaderStageFlagBits stage,
                                          const std::filesystem::path& path) {
    std::vector<std::uint32_t> words(std::filesystem::file_size(path) / sizeof(std::uint32_t));
    const std::size_t bytes = words.size() * sizeof(std::uint32_t);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(bytes))) {
        throw std::runtime_error(path.string() + " cannot be read");
    }
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = words.data()};
    VkShaderModule code{};
    check(vkCreateShaderModule(device, &info, nullptr, &code), "vkCreateShaderModule");
    return {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .module = code, .pName = "main"};
}

VkPipeline compileCompute(VkDevice device, const std::filesystem::path& folder) {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .flags = kCapture,
                                           .stage = loadStage(device, VK_SHADER_STAGE_COMPUTE_BIT, folder / "comp.spv"),
                                           .layout = makeLayout(device)};
    VkPipeline pipeline{};
    check(vkCreateComputePipelines(device, {}, 1, &info, nullptr, &pipeline), "vkCreateComputePipelines");
    return pipeline;
}

// Triangles into one colour attachment, with no vertex attributes.
VkPipeline compileGraphics(VkDevice device, const std::filesystem::path& folder) {
    std::vector stages{loadStage(device, VK_SHADER_STAGE_VERTEX_BIT, folder / "vert.spv")};
    if (exists(folder / "frag.spv")) {
        stages.push_back(loadStage(device, VK_SHADER_STAGE_FRAGMENT_BIT, folder / "frag.spv"));
    }
    const VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = 1,
                                                  .pColorAttachmentFormats = &format};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport area{0, 0, 64, 64, 0, 1};
    const VkRect2D scissor{{0, 0}, {64, 64}};
    const VkPipelineViewportStateCreateInfo viewport{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                     .viewportCount = 1,
                                                     .pViewports = &area,
                                                     .scissorCount = 1,
                                                     .pScissors = &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0F};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState everyChannel{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &everyChannel};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .flags = kCapture,
                                            .stageCount = static_cast<std::uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blend,
                                            .layout = makeLayout(device)};
    VkPipeline pipeline{};
    check(vkCreateGraphicsPipelines(device, {}, 1, &info, nullptr, &pipeline), "vkCreateGraphicsPipelines");
    return pipeline;
}

// Calls one of the extension's functions twice: for the length of its list, and for the list.
template <typename Function, typename Info, typename Item>
std::vector<Item> listOf(VkDevice device, const char* name, const Info& info, const Item& blank) {
    const auto function = reinterpret_cast<Function>(vkGetDeviceProcAddr(device, name));
    std::uint32_t count = 0;
    check(function(device, &info, &count, nullptr), name);
    std::vector<Item> items(count, blank);
    check(function(device, &info, &count, items.data()), name);
    return items;
}

const char* stageName(VkShaderStageFlags stages) {
    if ((stages & VK_SHADER_STAGE_COMPUTE_BIT) != 0) return "comp";
    return (stages & VK_SHADER_STAGE_VERTEX_BIT) != 0 ? "vert" : "frag";
}

void printStatistics(VkDevice device, VkPipeline pipeline) {
    const auto executables = listOf<PFN_vkGetPipelineExecutablePropertiesKHR>(
        device, "vkGetPipelineExecutablePropertiesKHR",
        VkPipelineInfoKHR{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline},
        VkPipelineExecutablePropertiesKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR});
    for (std::uint32_t i = 0; i < executables.size(); ++i) {
        const auto figures = listOf<PFN_vkGetPipelineExecutableStatisticsKHR>(
            device, "vkGetPipelineExecutableStatisticsKHR",
            VkPipelineExecutableInfoKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline, i},
            VkPipelineExecutableStatisticKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
        for (const VkPipelineExecutableStatisticKHR& figure : figures) {
            if (figure.format != VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR) continue;
            std::cout << stageName(executables[i].stages) << '\t' << figure.name << '\t' << figure.value.u64 << '\n';
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("Usage: shader_statistics FOLDER");
    const std::filesystem::path folder = argv[1];
    VkDevice device = openDevice();
    printStatistics(device,
                    exists(folder / "comp.spv") ? compileCompute(device, folder) : compileGraphics(device, folder));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
